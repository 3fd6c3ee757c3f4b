package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.util.List;

/** A search on 10,000 mails as a whole process, through the launcher and with a warm cache. */
final class StartScenario {
    private static final int RUNS = 15;

    private StartScenario() {}

    /** It runs from the root of a checkout. */
    static void run(Mails mails) throws IOException {
        try (Deployment deployment = new Deployment("1g")) {
            deployment.command("1g", "create", "mail");
            deployment.command("1g", "add", "mail", mails.first(10_000));
            List<List<String>> queries = Mails.queries(mails.terms(1000), 2, 2 * RUNS, 2);
            Figures warmUp = new Figures();
            Figures seconds = new Figures();
            for (List<String> words : queries) {
                (warmUp.count() < RUNS ? warmUp : seconds)
                        .add(deployment.launch("./veilsearch", "search", "mail", String.join(" ", words)));
            }
            Figures.print(
                    "veilsearch search",
                    "median %.2f s, from %.2f to %.2f s",
                    seconds.median(),
                    seconds.quantile(0),
                    seconds.quantile(1));
        }
    }
}
