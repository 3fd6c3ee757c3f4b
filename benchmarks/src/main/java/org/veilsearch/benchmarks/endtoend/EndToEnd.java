package org.veilsearch.benchmarks.endtoend;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.Kernel;

/** Runs the named scenarios, or all, on a folder of gzipped mailboxes. */
public final class EndToEnd {
    private EndToEnd() {}

    public static void main(String[] arguments) throws IOException {
        Map<String, Scenario> scenarios = new LinkedHashMap<>();
        scenarios.put("compact", CompactScenarios::againstLucene);
        scenarios.put("cases", mails -> CasesScenario.run());
        scenarios.put("scale", CompactScenarios::scale);
        scenarios.put("files", FilesScenario::run);
        scenarios.put("large-file", mails -> CompactScenarios.largeFile());
        scenarios.put("hxt", HxtScenario::run);
        scenarios.put("hxt-heap", mails -> HxtHeapScenario.run());
        scenarios.put("peks", PeksScenario::run);
        scenarios.put("ranked", RankedScenarios::lattice);
        scenarios.put("ranked-paillier", RankedScenarios::paillier);
        scenarios.put("rotate", RotationScenario::run);
        scenarios.put("start", StartScenario::run);
        scenarios.put("gateway", GatewayScenario::run);
        scenarios.put("collections", mails -> ManyCollections.run());
        scenarios.put("million", MillionScenario::run);
        scenarios.put("soak", SoakScenario::run);
        List<String> named = Arrays.stream(arguments).skip(1).toList();
        if (arguments.length == 0 || !scenarios.keySet().containsAll(named)) {
            System.err.println("Give a folder of .mbox.gz files with 30,000 mails, and any of " + scenarios.keySet());
            System.exit(2);
        }
        System.out.printf(
                "Java %s, %d cores, kernel %s%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), Kernel.active());
        if (Scale.SHARE != 1) {
            System.out.println(
                    "The scenarios compact, hxt, million and gateway run at " + Scale.SHARE + " of their size");
        }
        try (Mails mails = new Mails(Path.of(arguments[0]))) {
            for (String name : named.isEmpty() ? List.copyOf(scenarios.keySet()) : named) {
                System.out.println("\n== " + name);
                requireNonNull(scenarios.get(name)).run(mails);
            }
        }
    }

    private interface Scenario {
        void run(Mails mails) throws IOException;
    }
}
