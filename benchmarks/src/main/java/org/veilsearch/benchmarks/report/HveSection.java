package org.veilsearch.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import org.veilsearch.benchmarks.HveBenchmark;
import org.veilsearch.benchmarks.ShveBenchmark;
import org.veilsearch.benchmarks.baseline.IovinoPersiano;
import org.veilsearch.benchmarks.group.Pairings;
import org.veilsearch.search.ShveKey;

/** SHVE against Iovino and Persiano's HVE, and alone at great widths. */
final class HveSection implements Section {
    private static final int WIDTH = 10_000;
    private static final String ALL = "keyGen|enc|query";
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("Token", "keyGen", 0.172, 51.154, List.of(0.715, 6.402, 58.292, 581.933)),
            new Operation("Encryption", "enc", 0.162, 50.901, List.of(0.676, 6.125, 56.417, 560.636)),
            new Operation("Query", "query", 0.004, 119.219, List.of(0.02, 0.052, 0.403, 3.683)));
    private static final List<Integer> PAPER_WIDTHS = List.of(100_000, 1_000_000, 10_000_000, 100_000_000);

    @Override
    public String name() {
        return "hve";
    }

    @Override
    public void measure(Results results) {
        Depth depth = results.depth();
        new Timing(results, ShveBenchmark.class, "query")
                .with("width", WIDTH)
                .thrice()
                .run();
        for (String provider : Peers.providers(depth, Pairings.JPBC_256)) {
            boolean fast = provider.equals(Pairings.BLST);
            new Timing(results, HveBenchmark.class, ALL)
                    .with("provider", provider)
                    .with("width", fast ? depth.pick(WIDTH, WIDTH, 10) : depth.pick(200, 50, 10))
                    .slow()
                    .run();
            addSizes(results, provider);
        }
        new Timing(results, ShveBenchmark.class, "keyGen|enc")
                .with("width", WIDTH)
                .run();
        new Timing(results, ShveBenchmark.class, ALL)
                .with("width", PAPER_WIDTHS.subList(0, depth.pick(4, 3, 1)))
                .run();
        var setup = ShveKey.setup(new int[WIDTH]);
        Peers.addSizes(
                results,
                "shve",
                List.of("vector", "token"),
                List.of((int) setup.length(), setup.key().token(new int[WIDTH]).encode().length));
    }

    @Override
    public List<Target> targets(Results results) {
        String provider = Peers.best(providers(results), each -> theirs(results, "query", each));
        return List.of(new Target(
                "SHVE query, width 10,000",
                mark(results, provider, "Iovino-Persiano on " + Peers.name(provider)),
                ours(results, "query", WIDTH),
                theirs(results, "query", provider),
                100_000,
                "30,000"));
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                ## Hidden-vector encryption

                Both have 10,000 positions and no wildcards. SHVE has a symmetric key, and Iovino and Persiano's scheme a public
                one. That scheme's cost is linear in the width, so the slow providers are timed on a narrower vector and scaled up.
                """);
        page.table("Operation", "SHVE", "Iovino-Persiano on", "Time", "Ratio", "The paper: its own, the peer, ratio");
        for (Operation operation : OPERATIONS) {
            Amount ours = ours(results, operation.method, WIDTH);
            for (String provider : providers(results)) {
                Amount theirs = theirs(results, operation.method, provider);
                page.row(
                        operation.title,
                        Cells.time(ours),
                        Peers.name(provider),
                        mark(results, provider, Cells.time(theirs)),
                        Cells.ratio(ours, theirs),
                        operation.paperOwn + " s, " + operation.paperPeer + " s, "
                                + Cells.number(operation.paperPeer / operation.paperOwn));
            }
        }
        List<String> objects = List.of("vector", "token");
        page.table("Sizes", "Ciphertext", "Token", "Security");
        page.row("SHVE", Peers.sizes(results, "shve", "shve", objects), "AES-256, with a proof of 128 bits");
        providers(results)
                .forEach(provider -> page.row(
                        "Iovino-Persiano on " + Peers.name(provider),
                        Peers.sizes(results, "shve", "hve/" + provider, objects).stream()
                                .map(Cells::computed)
                                .toList(),
                        Peers.security(provider)));
        writeWidths(results, page);
    }

    private static void writeWidths(Results results, Page page) {
        page.text(
                "A ciphertext is streamed to nowhere as it is made, and is queried in a mapped file that is in memory.");
        page.table("SHVE by width: ours (the paper)", "Token", "Encryption", "Query");
        Chart chart = Chart.lines("SHVE", "Width");
        for (int i = 0; i < PAPER_WIDTHS.size() && results.has("Shve.query", "width=" + PAPER_WIDTHS.get(i)); i++) {
            String width = Cells.number(PAPER_WIDTHS.get(i));
            List<String> cells = new ArrayList<>();
            for (Operation operation : OPERATIONS) {
                Amount ours = ours(results, operation.method, PAPER_WIDTHS.get(i));
                chart.add(operation.title, width, ours);
                cells.add(Cells.time(ours) + " (" + operation.paperByWidth.get(i) + " s)");
            }
            page.row(width, cells);
        }
        page.chart("shve", chart);
    }

    /** Each further position adds as much as the second does. */
    private static void addSizes(Results results, String provider) {
        IovinoPersiano one = new IovinoPersiano(Pairings.named(provider), 1);
        IovinoPersiano two = new IovinoPersiano(Pairings.named(provider), 2);
        int first = one.encrypt(new int[1]).bytes();
        int further = two.encrypt(new int[2]).bytes() - first;
        Peers.addSizes(
                results,
                "hve/" + provider,
                List.of("vector", "token"),
                List.of(
                        first + (WIDTH - 1) * further,
                        WIDTH * one.key(new int[1]).bytes()));
    }

    private static List<String> providers(Results results) {
        return results.values("provider", "Hve.query");
    }

    private static Amount ours(Results results, String method, int width) {
        return results.get("Shve." + method, "width=" + width);
    }

    private static Amount theirs(Results results, String method, String provider) {
        return results.get("Hve." + method, "provider=" + provider).times((double) WIDTH / width(results, provider));
    }

    private static String mark(Results results, String provider, String cell) {
        return width(results, provider) == WIDTH ? cell : Cells.computed(cell);
    }

    private static int width(Results results, String provider) {
        return Integer.parseInt(
                results.values("width", "Hve.query", "provider=" + provider).get(0));
    }

    /** The paper's times are in seconds. */
    private record Operation(
            String title, String method, double paperOwn, double paperPeer, List<Double> paperByWidth) {}
}
