package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** HXT: the import beside that of {@code compact}, and searches through the gateway, in turns with another build if one is named. */
final class HxtScenario {
    private static final int MAILS = Scale.of(10_000);
    private static final int IMPORTS = 3;
    private static final int WARM_UPS = Scale.of(3000);
    private static final int QUERIES = Scale.of(300);

    private HxtScenario() {}

    static void run(Mails mails) throws IOException {
        String launcher = System.getenv("VEILSEARCH_BENCHMARK_PEER");
        List<Set<String>> terms = mails.terms(MAILS);
        try (Deployment ours = new Deployment("1g");
                Deployment peer = launcher == null ? null : new Deployment("1g", launcher)) {
            if (peer != null) {
                Figures.print("add to hxt, the other build", "%.1f s", add(peer, "mail", "hxt", mails));
            }
            compareImports(ours, mails, terms.stream().mapToLong(Set::size).sum());
            GatewayClient gateway = gatewayOf(ours);
            Mails.queries(terms, 2, WARM_UPS, 1).forEach(words -> gateway.search(words, false));
            compareSearches(terms, gateway, peer == null ? null : gatewayOf(peer));
        }
    }

    private static void compareImports(Deployment deployment, Mails mails, long pairs) throws IOException {
        Figures hxt = new Figures();
        Figures compact = new Figures();
        for (int turn = 0; turn < IMPORTS; turn++) {
            hxt.add(add(deployment, turn == 0 ? "mail" : "hxt" + turn, "hxt", mails));
            if (turn == 0) {
                Figures.print(
                        "index with padding and tables",
                        "%.0f bytes for each of %,d pairs",
                        (double) deployment.indexBytes() / pairs,
                        pairs);
            }
            compact.add(add(deployment, "compact" + turn, "compact", mails));
        }
        hxt.printSeconds("add to hxt, heaps of 1 GB");
        compact.printSeconds("add to compact");
        Figures.print("hxt against compact", "%.2f times", hxt.median() / compact.median());
    }

    /** The other build warms up on fewer searches, each of which may be far longer. */
    private static void compareSearches(List<Set<String>> terms, GatewayClient ours, @Nullable GatewayClient peer) {
        if (peer != null) {
            Mails.queries(terms, 2, WARM_UPS / 30, 1).forEach(words -> peer.search(words, false));
        }
        Figures ownTimes = new Figures();
        Figures peerTimes = new Figures();
        for (List<String> words : Mails.queries(terms, 2, QUERIES, 2)) {
            ownTimes.time(() -> ours.search(words, false));
            if (peer != null) {
                peerTimes.time(() -> peer.search(words, false));
            }
        }
        ownTimes.printLatency("two words through the gateway, without snippets");
        if (peer != null) {
            peerTimes.printLatency("  the other build");
            peerTimes.printRatios("  the other build against this one", ownTimes);
        }
    }

    private static double add(Deployment deployment, String name, String scheme, Mails mails) throws IOException {
        deployment.command("1g", "create", name, "--scheme", scheme, "--local-segment-bytes", 0);
        return deployment.command("1g", "add", name, mails.first(MAILS));
    }

    private static GatewayClient gatewayOf(Deployment deployment) throws IOException {
        URI gateway = deployment.listen("1g", "gateway", "--port=0");
        return new GatewayClient(
                gateway,
                Files.readString(deployment.folder().resolve("gateway-token")).strip());
    }
}
