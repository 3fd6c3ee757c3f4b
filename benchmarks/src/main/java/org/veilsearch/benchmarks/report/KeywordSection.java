package org.veilsearch.benchmarks.report;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.PairingPeksBenchmark;
import org.veilsearch.benchmarks.PeksBenchmark;
import org.veilsearch.benchmarks.ScanBenchmark;
import org.veilsearch.benchmarks.baseline.KeywordScheme;
import org.veilsearch.benchmarks.group.Pairings;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;

/** NTRU-PEKS against BCO and Zhang-Imai. */
final class KeywordSection implements Section {
    private static final List<String> SCHEMES = List.of("bco", "zhang-imai");
    private static final List<String> OBJECTS = List.of("public-key", "private-key", "tag", "trapdoor");
    private static final List<String> READS = List.of("readEveryWord", "readEveryLine", "readEveryLineInStreams");
    private static final String OURS = "peks/N1024";
    private static final List<PaperSet> PAPER_SETS = List.of(
            new PaperSet(NtruParameters.PAPER_N512_INSECURE, "39 bits; claims 80", List.of(0.34, 0.69, 5.15)),
            new PaperSet(NtruParameters.PAPER_N1024_WEAK, "90 bits; claims 192", List.of(1.23, 2.50, 17.35)));

    /** The paper's times are those of its "192-bit" rows. */
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("Scan, for each tag", "scan", "test", 1.23, 43.39, 118.65),
            new Operation("Test of one whole tag", "test", "test", 1.23, 43.39, 118.65),
            new Operation("Tag", "tag", "tag", 2.50, 46.02, 194.42),
            new Operation("Trapdoor", "trapdoor", "trapdoor", 17.35, 2.69, 5.61));

    @Override
    public String name() {
        return "keyword";
    }

    @Override
    public void measure(Results results) {
        Depth depth = results.depth();
        List<String> providers =
                depth == Depth.FULL ? Peers.providers(depth) : Peers.providers(depth, Pairings.JPBC_256);
        int tags = depth.pick(200_000, 50_000, 1000);
        new Timing(results, PeksBenchmark.class, "tag").thrice().run();
        new Timing(results, ScanBenchmark.class, "scan")
                .with("tags", tags)
                .thrice()
                .run();
        for (String provider : providers) {
            for (String scheme : SCHEMES) {
                Timing timing = new Timing(results, PairingPeksBenchmark.class, "tag|test|trapdoor")
                        .with("scheme", scheme)
                        .with("provider", provider);
                (scheme.equals("bco") && provider.equals(providers.get(0)) ? timing.thrice() : timing).run();
                Peers.addSizes(
                        results,
                        scheme + "/" + provider,
                        OBJECTS,
                        KeywordScheme.named(scheme, Pairings.named(provider)).sizes());
            }
        }
        new Timing(results, ScanBenchmark.class, "scanFourTrapdoors|" + String.join("|", READS))
                .with("tags", tags)
                .run();
        new Timing(results, PeksBenchmark.class, "test|trapdoor|keyGeneration").run();
        new Timing(results, PeksBenchmark.class, "testPaperTag|paperTag|trapdoor")
                .with("set", PAPER_SETS.stream().map(PaperSet::set).toList())
                .run();
        addOurSizes(results, NtruParameters.N1024);
        PAPER_SETS.forEach(paper -> addOurSizes(results, paper.set));
    }

    @Override
    public List<Target> targets(Results results) {
        return List.of(
                target(results, "PEKS scan, for each tag", OPERATIONS.get(0), 1500, "36"),
                target(results, "PEKS tag", OPERATIONS.get(2), 15, "19"));
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                ## Keyword search

                Ours is NTRU-PEKS with N = 1024 and the compact tag. Our scan leaves a tag at its first miss; a peer has no
                such way out, so its test stands for both. The paper's times are those of its "192-bit" rows.
                """);
        page.table("Operation", "Ours", "Peer", "Time", "Ratio", "The paper: its own, the peer, ratio");
        Chart chart = Chart.dots("Keyword search");
        for (Operation operation : OPERATIONS) {
            Amount ours = ours(results, operation);
            chart.add(operation.title, "Ours", ours);
            for (String peer : peers(results)) {
                Amount theirs = theirs(results, operation, peer);
                double paper = peer.startsWith("bco") ? operation.paperBco : operation.paperZhangImai;
                chart.add(operation.title, Peers.name(peer), theirs);
                page.row(
                        operation.title,
                        Cells.time(ours),
                        Peers.name(peer),
                        Cells.time(theirs),
                        Cells.ratio(ours, theirs),
                        Cells.milliseconds(operation.paperOwn) + ", " + Cells.milliseconds(paper) + ", "
                                + Cells.number(paper / operation.paperOwn));
            }
        }
        page.chart("keyword", chart);
        Amount read = perTag(results, Peers.best(READS, method -> perTag(results, method)));
        page.text(
                """
                Our key generation takes %s. The scan is of %s tags, and takes %s for each with four trapdoors.
                Merely reading a tag's bytes takes %s, so the scan takes %s times that. This floor is the best of three Java
                loops over the same buffer. Java cannot prefetch, as the scan does, so a native loop would be a little faster.
                """,
                Cells.time(results.get("Peks.keyGeneration")),
                Cells.count(tags(results)),
                Cells.time(perTag(results, "scanFourTrapdoors")),
                Cells.time(read),
                Cells.withError(perTag(results, "scan").over(read)));
        writeTotals(results, page);
        writePaperSets(results, page);
        writeSizes(results, page);
    }

    private static void writeTotals(Results results, Page page) {
        page.table("Figures 2 to 4, each peer at its fastest", "Ours", "BCO", "Zhang-Imai", "The paper's three");
        writeTotal(results, page, "Search 10,000 tags", OPERATIONS.get(0), 10_000, "10 s, 400 s, 1,100 s");
        writeTotal(results, page, "Make 2,000 tags", OPERATIONS.get(2), 2000, "4 s, 100 s, 400 s");
        writeTotal(results, page, "Make 2,000 trapdoors", OPERATIONS.get(3), 2000, "30 s, 5 s, 10 s");
    }

    private static void writeTotal(
            Results results, Page page, String title, Operation operation, int count, String paper) {
        page.row(
                title,
                Stream.concat(
                                Stream.of(ours(results, operation)),
                                SCHEMES.stream()
                                        .map(scheme -> theirs(results, operation, fastest(results, operation, scheme))))
                        .map(unit -> Cells.computed(Cells.time(unit.times(count))))
                        .toList(),
                paper);
    }

    private static void writePaperSets(Results results, Page page) {
        page.table("The paper's sets and tag: ours (the paper)", "Test", "Tag", "Trapdoor");
        List<String> methods = List.of("testPaperTag", "paperTag", "trapdoor");
        for (PaperSet paper : PAPER_SETS) {
            page.row(
                    "`" + paper.set + "`",
                    IntStream.range(0, methods.size())
                            .mapToObj(i -> Cells.time(results.get("Peks." + methods.get(i), "set=" + paper.set)) + " ("
                                    + Cells.milliseconds(paper.times.get(i)) + ")")
                            .toList());
        }
    }

    private static void writeSizes(Results results, Page page) {
        page.table("Sizes", "Public key", "Private key", "Tag", "Trapdoor", "Security");
        page.row("Ours", Peers.sizes(results, OURS, OURS, OBJECTS), "111 bits of core-SVP; post-quantum");
        for (PaperSet paper : PAPER_SETS) {
            page.row(
                    "`" + paper.set + "`",
                    Peers.sizes(results, "peks/" + paper.set, "peks/" + paper.set, OBJECTS),
                    paper.security);
        }
        peers(results)
                .forEach(peer ->
                        page.row(Peers.name(peer), Peers.sizes(results, OURS, peer, OBJECTS), Peers.security(peer)));
        page.row("The paper's NTRU-PEKS", "27.2 Kb", "32 Kb", "52 Kb", "27 Kb", "Claims 192 bits");
        page.row("The paper's BCO", "0.38 Kb", "0.19 Kb", "0.57 Kb", "0.38 Kb", "Claims 192 bits");
        page.row("The paper's Zhang-Imai", "0.76 Kb", "0.19 Kb", "0.89 Kb", "0.57 Kb", "Claims 192 bits");
        page.text("The paper's Kb are kilobits.");
    }

    private static void addOurSizes(Results results, NtruParameters set) {
        PeksPrivateKey key = PeksPrivateKey.generate(set);
        byte[] keyword = {1};
        byte[] tag = set == NtruParameters.N1024
                ? key.publicKey().tag(keyword).encode()
                : key.publicKey().paperTag(keyword).encode();
        Peers.addSizes(
                results,
                "peks/" + set,
                OBJECTS,
                List.of(
                        key.publicKey().encode().length,
                        key.encode().length(),
                        tag.length,
                        key.trapdoor(keyword).encode().length));
    }

    private static Target target(Results results, String title, Operation operation, int least, String paper) {
        String peer = fastest(results, operation, "bco");
        return new Target(
                title, Peers.name(peer), ours(results, operation), theirs(results, operation, peer), least, paper);
    }

    private static String fastest(Results results, Operation operation, String scheme) {
        return Peers.best(
                peers(results).stream().filter(peer -> peer.startsWith(scheme)).toList(),
                peer -> theirs(results, operation, peer));
    }

    private static List<String> peers(Results results) {
        return SCHEMES.stream()
                .flatMap(scheme -> results.values("provider", "PairingPeks.test").stream()
                        .map(provider -> scheme + "/" + provider))
                .toList();
    }

    private static Amount ours(Results results, Operation operation) {
        return operation.ourMethod.equals("scan")
                ? perTag(results, "scan")
                : results.get("Peks." + operation.ourMethod, "set=N1024");
    }

    private static Amount theirs(Results results, Operation operation, String peer) {
        return results.get(
                "PairingPeks." + operation.peerMethod,
                ("scheme=" + peer).replace("/", " provider=").split(" "));
    }

    private static Amount perTag(Results results, String method) {
        return results.get("Scan." + method).times(1.0 / tags(results));
    }

    private static int tags(Results results) {
        return Integer.parseInt(results.values("tags", "Scan.scan").get(0));
    }

    private record Operation(
            String title,
            String ourMethod,
            String peerMethod,
            double paperOwn,
            double paperBco,
            double paperZhangImai) {}

    private record PaperSet(NtruParameters set, String security, List<Double> times) {}
}
