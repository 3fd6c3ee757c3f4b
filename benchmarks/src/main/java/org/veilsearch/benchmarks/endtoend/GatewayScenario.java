package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** 16 clients of the gateway on 10,000 mails, without a pause, in turns with another build if one is named. */
final class GatewayScenario {
    private static final int CLIENTS = 16;
    private static final int TURNS = 3;
    private static final Duration WARM_UP = Scale.seconds(20);
    private static final Duration TURN = Scale.seconds(10);
    private static final int MAILS = Scale.of(10_000);

    private final List<List<String>> queries;

    /** This build is the first. */
    private final Map<String, GatewayClient> builds = new LinkedHashMap<>();

    private GatewayScenario(List<List<String>> queries) {
        this.queries = queries;
    }

    static void run(Mails mails) throws IOException {
        String launcher = System.getenv("VEILSEARCH_BENCHMARK_PEER");
        GatewayScenario scenario = new GatewayScenario(Mails.queries(mails.terms(MAILS), 2, 5000, 2));
        try (Deployment ours = new Deployment("1g", "./veilsearch");
                Deployment peer = launcher == null ? null : new Deployment("1g", launcher)) {
            scenario.builds.put("this build", start(ours, mails));
            if (peer != null) {
                scenario.builds.put("the other build", start(peer, mails));
            }
            scenario.compare("16 clients, one request in five an upload", 0.2, "search", "upload");
            scenario.compare("16 clients that only upload", 1, "upload");
            scenario.builds.forEach((name, gateway) -> {
                Figures.print(name, "");
                gateway.requireUploadsKept();
            });
        }
    }

    private static GatewayClient start(Deployment deployment, Mails mails) throws IOException {
        deployment.command("1g", "create", "mail");
        deployment.command("1g", "add", "mail", mails.first(MAILS));
        URI gateway = deployment.listen("1g", "gateway", "--port=0");
        return new GatewayClient(
                gateway,
                Files.readString(deployment.folder().resolve("gateway-token")).strip());
    }

    private void compare(String what, double uploadShare, String... operations) {
        builds.values().forEach(gateway -> drive(gateway, new Load(), WARM_UP, uploadShare));
        Map<String, Load> loads = new LinkedHashMap<>();
        for (int turn = 0; turn < TURNS; turn++) {
            builds.forEach((name, gateway) ->
                    drive(gateway, loads.computeIfAbsent(name, unused -> new Load()), TURN, uploadShare));
        }
        loads.forEach((name, load) -> {
            Figures.print(what + ", " + name, "");
            load.print();
        });
        List<Load> both = List.copyOf(loads.values());
        if (both.size() == 2) {
            for (String operation : operations) {
                Figures.print(
                        "this build's " + operation + " rate against the other's",
                        "%.2f times",
                        both.get(0).perSecond(operation) / both.get(1).perSecond(operation));
            }
        }
    }

    private void drive(GatewayClient gateway, Load load, Duration time, double uploadShare) {
        load.run(CLIENTS, time, client -> {
            List<String> words = queries.get(ThreadLocalRandom.current().nextInt(queries.size()));
            if (ThreadLocalRandom.current().nextDouble() < uploadShare) {
                load.time("upload", () -> gateway.upload(words));
            } else {
                load.time("search", () -> gateway.search(words));
            }
        });
    }
}
