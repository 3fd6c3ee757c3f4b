package org.veilsearch.benchmarks.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.HveBenchmark;
import org.veilsearch.benchmarks.ShveBenchmark;
import org.veilsearch.benchmarks.baseline.IovinoPersiano;
import org.veilsearch.benchmarks.group.Pairings;
import org.veilsearch.search.ShveKey;

/** SHVE against Iovino and Persiano's HVE, and alone at great widths. */
final class HveSection implements Section {
    private static final int WIDTH = 10_000;
    private static final List<String> OBJECTS = List.of("vector", "token");
    private static final String ALL = "keyGen|enc|query";
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("Make a token", "keyGen", 0.172, 51.154, List.of(0.715, 6.402, 58.292, 581.933)),
            new Operation("Encrypt a vector", "enc", 0.162, 50.901, List.of(0.676, 6.125, 56.417, 560.636)),
            new Operation("Test a vector", "query", 0.004, 119.219, List.of(0.02, 0.052, 0.403, 3.683)));
    private static final List<Integer> PAPER_WIDTHS = List.of(100_000, 1_000_000, 10_000_000, 100_000_000);

    @Override
    public String name() {
        return "hve";
    }

    @Override
    public String heading() {
        return "Hidden-vector encryption";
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
                OBJECTS,
                List.of((int) setup.length(), setup.key().token(new int[WIDTH]).encode().length));
    }

    @Override
    public List<Target> targets(Results results) {
        Contest query = contest(results, OPERATIONS.get(2));
        Contest.Entry peer = query.fastest();
        String name = Peers.name(peer.code());
        return List.of(new Target(
                "SHVE test, at width 10,000",
                peer.computed() ? Cells.computed(name) : name,
                query.ours(),
                peer.time(),
                100_000,
                "30,000"));
    }

    @Override
    public List<Contest> contests(Results results) {
        return OPERATIONS.stream().map(operation -> contest(results, operation)).toList();
    }

    @Override
    public List<Standing> standings(Results results) {
        List<Contest> contests = contests(results);
        return Stream.concat(
                        contests.stream().map(Contest::standing),
                        Peers.sizeStandings(results, "shve", Contest.leadingCodes(contests), OBJECTS).stream()
                                .map(Standing::withComputedPeer))
                .toList();
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                Hidden-vector encryption encrypts a vector of symbols. A **token** lets a server test whether the vector agrees with
                a pattern. HXT, in the next section, uses it to hide its filter. Our scheme is [SHVE](search.md#shve-and-the-t-set),
                and the peer is Iovino and Persiano's. They are not alike: ours encrypts with a secret key, and theirs with a public one.

                The vector has 10,000 positions, which is its **width**, and the pattern has no wildcards. The peer's costs grow in
                proportion to the width, so those marked † are scaled up from a narrower vector.
                """);
        List<Contest> contests = contests(results);
        Contest.writeLeaders(contests, page);
        writePeerSizes(results, Contest.leadingCodes(contests), page);
        writeWidths(results, page);
    }

    @Override
    public void writePeerSizes(Results results, List<String> codes, Page page) {
        page.table("Scheme", "Size of a vector", "Size of a token", "Security");
        page.row("Ours", Peers.sizes(results, "shve", "shve", OBJECTS), "AES-256, with a proof of 128 bits");
        codes.forEach(peer -> page.row(
                Peers.name(peer),
                Peers.sizes(results, "shve", peer, OBJECTS).stream()
                        .map(Cells::computed)
                        .toList(),
                Peers.security(peer)));
    }

    private static Contest contest(Results results, Operation operation) {
        String paper = operation.paperOwn + " s, " + operation.paperPeer + " s, "
                + Cells.number(operation.paperPeer / operation.paperOwn);
        List<Contest.Entry> entries = providers(results).stream()
                .map(provider -> new Contest.Entry(
                        "hve/" + provider,
                        theirs(results, operation.method, provider),
                        width(results, provider) != WIDTH,
                        paper))
                .toList();
        return new Contest(operation.title, ours(results, operation.method, WIDTH), entries);
    }

    private static void writeWidths(Results results, Page page) {
        page.text("""
                The next table times SHVE alone on wider vectors, with the paper's times in brackets. Encryption discards its
                output as it goes, so no disk is timed. A test reads a mapped file that is already in memory.
                """);
        page.table("Width", "Make a token", "Encrypt a vector", "Test a vector");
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
                OBJECTS,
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

    private static int width(Results results, String provider) {
        return Integer.parseInt(
                results.values("width", "Hve.query", "provider=" + provider).get(0));
    }

    /** The paper's times are in seconds. */
    private record Operation(
            String title, String method, double paperOwn, double paperPeer, List<Double> paperByWidth) {}
}
