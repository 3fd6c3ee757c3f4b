package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.veilsearch.benchmarks.ConjunctiveBenchmark;
import org.veilsearch.benchmarks.conjunctive.Engine;
import org.veilsearch.benchmarks.conjunctive.Workload;

/** OXT, HXT, the compact index and plain Lucene. */
final class ConjunctiveSection implements Section {
    private static final int RESULTS = 100;
    private static final Map<String, String> TITLES = Map.of(
            "oxt", "OXT", "hxt", "HXT", "hxt-checked", "HXT, checked", "compact", "`compact`", "lucene", "Lucene");
    private static final Map<String, String> SECURITY = Map.of(
            "oxt", "128 bits; not post-quantum. Shows which terms each candidate has",
            "hxt", "128 bits; not post-quantum. Trusts the server to follow the exchange",
            "hxt-checked", "128 bits; not post-quantum. Finds any wrong answer",
            "compact", "AES-256 and HMAC-SHA-256, without a proof",
            "lucene", "None");

    @Override
    public String name() {
        return "conjunctive";
    }

    @Override
    public void measure(Results results) {
        Depth depth = results.depth();
        int documents = depth.pick(4000, 2000, 2 * RESULTS);
        timing(results, "search", documents)
                .with(
                        "results",
                        depth.pick(List.of(1, 10, RESULTS, 1000), List.of(10, RESULTS, 1000), List.of(RESULTS)))
                .longWarmUp()
                .run();
        timing(results, "search", documents)
                .with("terms", depth.pick(List.of(3, 4, 5), List.of(5), List.of(3)))
                .longWarmUp()
                .run();
        timing(results, "build", documents).run();
        Workload workload = Workload.of(documents, RESULTS, 2);
        results.add("pairs", Amount.exactly(workload.pairs()));
        for (String name : Engine.NAMES) {
            Engine engine = Engine.build(name, workload);
            results.add("index", Amount.exactly((double) engine.indexBytes()), "scheme=" + name);
            results.add("traffic", Amount.exactly(engine.traffic()), "scheme=" + name);
        }
    }

    @Override
    public void write(Results results, Page page) {
        page.text(
                """
                ## Conjunctive search

                A search is the work of both sides, without a network, on %s made-up documents whose index stays in the processor's
                caches. The rarest term has twice as many documents as there are results. Lucene lists the same hits, without scores.
                The HXT paper calculates that with two terms HXT costs 1% more than OXT at the server, and 119% more at the client.
                HXT is the paper's exchange, and the checked one is what collections use, on the same index. Every filter has one false
                match in 10⁹. [Conjunctive search](search.md#speed) compares the curve with OpenSSL's, and HXT with release 1's.
                """,
                Cells.count(Integer.parseInt(
                        results.values("documents", "Conjunctive.search").get(0))));
        writeSweep(results, page, "results", "Results, with two terms", "terms=2");
        writeSweep(results, page, "terms", "Terms, with " + RESULTS + " results", "results=" + RESULTS);
        double pairs = results.value("pairs");
        page.table(
                "For " + Cells.count(pairs) + " pairs, with padding",
                "Building, for each pair",
                "Index, for each pair",
                "Traffic for " + RESULTS + " results",
                "Security");
        for (String name : Engine.NAMES) {
            double traffic = results.value("traffic", "scheme=" + name);
            page.row(
                    requireNonNull(TITLES.get(name)),
                    Cells.time(
                            results.get("Conjunctive.build", "scheme=" + name).times(1 / pairs)),
                    Cells.bytes(results.value("index", "scheme=" + name) / pairs),
                    traffic == 0 ? Cells.NONE : Cells.bytes(traffic),
                    requireNonNull(SECURITY.get(name)));
        }
    }

    private static void writeSweep(Results results, Page page, String parameter, String title, String fixed) {
        page.table(
                title,
                "OXT",
                "HXT",
                "HXT, checked",
                "`compact`",
                "Lucene",
                "OXT over HXT",
                "HXT over checked",
                "Checked over `compact`",
                "Lucene over `compact`");
        Chart chart = Chart.lines("Conjunctive search by " + parameter, title);
        for (String value : results.values(parameter, "Conjunctive.search", fixed)) {
            Function<String, Amount> time =
                    name -> results.get("Conjunctive.search", "scheme=" + name, parameter + "=" + value, fixed);
            Engine.NAMES.forEach(
                    name -> chart.add(requireNonNull(TITLES.get(name)).replace("`", ""), value, time.apply(name)));
            page.row(
                    value,
                    Engine.NAMES.stream().map(time).map(Cells::time).toList(),
                    Cells.ratio(time.apply("hxt"), time.apply("oxt")),
                    Cells.ratio(time.apply("hxt-checked"), time.apply("hxt")),
                    Cells.ratio(time.apply("compact"), time.apply("hxt-checked")),
                    Cells.ratio(time.apply("compact"), time.apply("lucene")));
        }
        page.chart("conjunctive-" + parameter, chart);
    }

    private static Timing timing(Results results, String method, int documents) {
        return new Timing(results, ConjunctiveBenchmark.class, method)
                .with("documents", documents)
                .with("results", RESULTS);
    }
}
