package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ThreadLocalRandom;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;

/** 32 separate clients for ten minutes on 30,000 mails, and the service's memory meanwhile. It reads that from Linux's /proc. */
final class SoakScenario {
    private static final int CLIENTS = 32;
    private static final int MINUTES = 10;

    private SoakScenario() {}

    static void run(Mails mails) throws IOException {
        List<List<String>> queries = Mails.queries(mails.terms(3000), 2, 20_000, 2);
        try (Deployment deployment = new Deployment("512m")) {
            deployment.command("512m", "create", "mail");
            deployment.command("512m", "add", "mail", mails.first(30_000));
            Map<Integer, Long> statuses = new ConcurrentSkipListMap<>();
            ConnectionOptions counting = ConnectionOptions.defaults()
                    .withListener(exchange -> statuses.merge(exchange.status(), 1L, Long::sum));
            Keyring keyring = deployment.keyring();
            List<DocumentCollection> clients = new ArrayList<>();
            for (int client = 0; client < CLIENTS; client++) {
                clients.add(
                        deployment.client(keyring).connection(counting).build().open("mail"));
            }
            Set<String> acknowledged = ConcurrentHashMap.newKeySet();
            Load load = new Load();
            for (int minute = 1; minute <= MINUTES; minute++) {
                load.run(
                        CLIENTS,
                        Duration.ofMinutes(1),
                        client -> step(load, clients.get(client), queries, acknowledged));
                Figures.print("the service after minute " + minute, "%s", deployment.serviceMemory());
            }
            load.print();
            Figures.print("  answers by status", "%s", statuses);
            Load.requireKept(acknowledged, clients.get(0).search("soakmarker", Mails.ALL));
        }
    }

    /** Of 100 steps, 89 search, 10 also fetch the first hit, and one adds a document. */
    private static void step(Load load, DocumentCollection mail, List<List<String>> queries, Set<String> acknowledged) {
        String words = String.join(" ", queries.get(ThreadLocalRandom.current().nextInt(queries.size())));
        int choice = ThreadLocalRandom.current().nextInt(100);
        if (choice == 0) {
            acknowledged.add(load.time("add", () -> mail.add(Document.ofText("note", "soakmarker " + words))));
            return;
        }
        String first = load.time("search", () -> mail.search(words))
                .hits()
                .get(0)
                .document()
                .id();
        if (choice <= 10) {
            load.time("get", () -> {
                mail.get(first, OutputStream.nullOutputStream());
                return first;
            });
        }
    }
}
