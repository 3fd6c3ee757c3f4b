package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.ConjunctiveBenchmark;
import org.veilsearch.benchmarks.conjunctive.Engine;
import org.veilsearch.benchmarks.conjunctive.Workload;

/** OXT, HXT, the compact index and plain Lucene. */
final class ConjunctiveSection implements Section {
    private static final int RESULTS = 100;
    private static final Map<String, String> TITLES = Map.of(
            "oxt", "OXT", "hxt", "HXT", "hxt-checked", "Checked HXT", "compact", "`CompactKey`", "lucene", "Lucene");

    /** What each of ours is set against: HXT against the scheme that it improves on, and the fastest against no encryption. */
    private static final Map<String, String> PEERS = Map.of("hxt", "oxt", "hxt-checked", "oxt", "compact", "lucene");

    private static final Map<String, String> SECURITY = Map.of(
            "oxt", "128 bits; not post-quantum. It shows the server which words each candidate has",
            "hxt", "128 bits; not post-quantum. It trusts the server to follow the exchange",
            "hxt-checked", "128 bits; not post-quantum. It detects any wrong answer",
            "compact", "AES-256 and HMAC-SHA-256, without a proof",
            "lucene", "None");

    @Override
    public String name() {
        return "conjunctive";
    }

    @Override
    public String heading() {
        return "Conjunctive search";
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
    public List<Standing> standings(Results results) {
        List<Standing> standings = new ArrayList<>();
        for (String ours : withPeers(results)) {
            String peer = peerOf(ours);
            String of = title(ours) + ": ";
            String[] usual = {"results=" + RESULTS, "terms=2"};
            standings.add(Standing.ofTime(
                    of + "search for two words, with " + RESULTS + " results",
                    search(results, ours, usual),
                    title(peer),
                    search(results, peer, usual)));
            if (traffic(results, peer) > 0) {
                standings.add(Standing.ofSize(
                        of + "traffic of that search", traffic(results, ours), title(peer), traffic(results, peer)));
            }
            // The checked exchange uses HXT's index.
            if (!ours.equals("hxt-checked")) {
                standings.add(Standing.ofTime(
                        of + "build the index", build(results, ours), title(peer), build(results, peer)));
                standings.add(Standing.ofSize(
                        of + "size of the index", index(results, ours), title(peer), index(results, peer)));
            }
        }
        standings.add(Standing.elsewhere(
                "Arithmetic on the curve P-256",
                "OpenSSL",
                "[the kernel's speed](search.md#speed), where **the `portable` form loses**"));
        return standings;
    }

    @Override
    public void write(Results results, Page page) {
        page.text(
                """
                A [conjunctive search](search.md#hxt-oxt-and-the-compact-scheme) finds the documents that have all of several
                words. The server fetches the rarest word's documents, the **candidates**, and tests each for the other words in an
                encrypted filter. OXT shows the server the outcome for each word, and HXT hides that at a cost.
                [Checked HXT](search.md#the-checked-exchange), which `hxt` collections use, also detects a server that cheats.
                `CompactKey` is our own scheme on symmetric keys, which no collection uses. Lucene is a plain index without
                encryption, and here lists the same hits without scoring them.

                We wrote OXT too, and both it and HXT run on our own P-256 kernel, which is native code unless the kernels' form
                is `java`. In all the encrypted schemes, a candidate that lacks a word seems to have it once in 10⁹ times.
                [Conjunctive search](search.md#speed) has the kernel's speed, and HXT's cost for each candidate.
                [End-to-end performance](end-to-end.md#hxt) measures `hxt` collections on real mail.

                A time here is the work of client and server together, without a network. The index is of %s made-up documents,
                and stays in the processor's caches. There are twice as many candidates as results. The HXT paper calculates that,
                with two words, HXT costs 1% more than OXT at the server and 119% more at the client. The first table below
                searches for two words, and the second for more words with %s results.
                """,
                Cells.count(Integer.parseInt(
                        results.values("documents", "Conjunctive.search").get(0))),
                RESULTS);
        writeSweep(results, page, "results", "Results", "terms=2");
        writeSweep(results, page, "terms", "Words", "results=" + RESULTS);
        page.text(
                "The index for two words holds %s pairs of a word and a document, and its size includes padding.",
                Cells.count(results.value("pairs")));
        page.table("Scheme", "Building the index", "Its size", "Traffic for " + RESULTS + " results", "Security");
        for (String name : schemes(results)) {
            page.row(
                    title(name),
                    Cells.time(build(results, name)),
                    Cells.bytes(index(results, name)),
                    traffic(results, name) == 0 ? Cells.NONE : Cells.bytes(traffic(results, name)),
                    requireNonNull(SECURITY.get(name)));
        }
    }

    private static void writeSweep(Results results, Page page, String parameter, String title, String fixed) {
        List<String> headings = new ArrayList<>(List.of(title));
        schemes(results).forEach(name -> headings.add(title(name)));
        withPeers(results).forEach(name -> headings.add("Ratio of " + title(name) + " against " + title(peerOf(name))));
        page.table(headings.toArray(String[]::new));
        Chart chart = Chart.lines("Conjunctive search by " + title.toLowerCase(Locale.ROOT), title);
        for (String value : results.values(parameter, "Conjunctive.search", fixed)) {
            Function<String, Amount> time = name -> search(results, name, parameter + "=" + value, fixed);
            schemes(results).forEach(name -> chart.add(title(name).replace("`", ""), value, time.apply(name)));
            page.row(
                    value,
                    schemes(results).stream().map(time).map(Cells::time).toList(),
                    withPeers(results).stream()
                            .map(name -> Cells.ratio(time.apply(name), time.apply(peerOf(name))))
                            .toList());
        }
        page.chart("conjunctive-" + parameter, chart);
    }

    private static List<String> schemes(Results results) {
        return results.values("scheme", "index");
    }

    private static List<String> withPeers(Results results) {
        return schemes(results).stream().filter(PEERS::containsKey).toList();
    }

    private static String peerOf(String scheme) {
        return requireNonNull(PEERS.get(scheme));
    }

    private static String title(String scheme) {
        return requireNonNull(TITLES.get(scheme));
    }

    private static Amount search(Results results, String scheme, String... conditions) {
        return results.get(
                "Conjunctive.search",
                Stream.concat(Stream.of("scheme=" + scheme), Stream.of(conditions))
                        .toArray(String[]::new));
    }

    private static Amount build(Results results, String scheme) {
        return results.get("Conjunctive.build", "scheme=" + scheme);
    }

    private static double index(Results results, String scheme) {
        return results.value("index", "scheme=" + scheme);
    }

    private static double traffic(Results results, String scheme) {
        return results.value("traffic", "scheme=" + scheme);
    }

    private static Timing timing(Results results, String method, int documents) {
        return new Timing(results, ConjunctiveBenchmark.class, method)
                .with("documents", documents)
                .with("results", RESULTS);
    }
}
