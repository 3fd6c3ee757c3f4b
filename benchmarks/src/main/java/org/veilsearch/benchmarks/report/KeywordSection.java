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
            new Operation("Test one whole tag", "test", "test", 1.23, 43.39, 118.65),
            new Operation("Make a tag", "tag", "tag", 2.50, 46.02, 194.42),
            new Operation("Make a trapdoor", "trapdoor", "trapdoor", 17.35, 2.69, 5.61));

    @Override
    public String name() {
        return "keyword";
    }

    @Override
    public String heading() {
        return "Keyword search";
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
    public List<Contest> contests(Results results) {
        return OPERATIONS.stream().map(operation -> contest(results, operation)).toList();
    }

    @Override
    public List<Standing> standings(Results results) {
        List<Contest> contests = contests(results);
        return Stream.concat(
                        contests.stream().map(Contest::standing),
                        Peers.sizeStandings(results, OURS, Contest.leadingCodes(contests), OBJECTS).stream())
                .toList();
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                In [keyword search with a public key](peks.md) (PEKS), a sender encrypts a keyword into a **tag**. The owner
                makes a **trapdoor** for the keyword that is wanted, and the server **scans** all the tags with it. Our scheme is
                NTRU-PEKS on the set `N1024`, with the compact tag, which holds one keyword as the peers' tags do. Inboxes use
                the many-word tag instead, which [is measured with the product](end-to-end.md#inboxes-beside-their-first-format).

                The peers are the schemes of Boneh, Di Crescenzo, Ostrovsky and Persiano (BCO), and of Zhang and Imai. Our scan
                stops testing a tag as soon as the tag cannot match. A peer cannot stop early, so its scan costs a whole test for
                each tag. The paper's times are those of its "192-bit" rows.
                """);
        List<Contest> contests = contests(results);
        Contest.writeLeaders(contests, page);
        page.chart("keyword", Contest.chart("Keyword search", contests));
        Amount read = perTag(results, Peers.best(READS, method -> perTag(results, method)));
        page.text(
                """
                Making our key pair takes %s; we did not time the peers' key pairs. The scan covers %s tags, and with four
                trapdoors at once it takes %s for each tag. Merely reading a tag's bytes from memory takes %s, and the scan with one
                trapdoor takes %s times that. That reading time is the best of three Java loops over the same memory. Java
                cannot prefetch, as the scan does, so a native loop would be a little faster.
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
        page.text("The paper's Figures 2 to 4 plot whole jobs, which we compute from the times above.");
        page.table("Job", "Ours", "BCO", "Zhang-Imai", "The same three in the paper");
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
                                        .map(scheme -> contest(results, operation)
                                                .leaderOf(scheme)
                                                .time()))
                        .map(unit -> Cells.computed(Cells.time(unit.times(count))))
                        .toList(),
                paper);
    }

    private static void writePaperSets(Results results, Page page) {
        page.text("""
                We also run the paper's own form of tag on its two parameter sets, which are too weak for use. The paper's times
                are in brackets.
                """);
        page.table("Set", "Test one tag", "Make a tag", "Make a trapdoor");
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

    @Override
    public void writePeerSizes(Results results, List<String> codes, Page page) {
        page.table("Scheme", "Public key", "Private key", "Tag", "Trapdoor", "Security");
        page.row("Ours", Peers.sizes(results, OURS, OURS, OBJECTS), "111 bits of core-SVP; post-quantum");
        codes.forEach(
                peer -> page.row(Peers.name(peer), Peers.sizes(results, OURS, peer, OBJECTS), Peers.security(peer)));
    }

    private void writeSizes(Results results, Page page) {
        page.text("The next table gives sizes. The paper's are in kilobits (Kb), and all others in bytes.");
        writePeerSizes(results, Contest.leadingCodes(contests(results)), page);
        for (PaperSet paper : PAPER_SETS) {
            page.row(
                    "`" + paper.set + "`",
                    Peers.sizes(results, "peks/" + paper.set, "peks/" + paper.set, OBJECTS),
                    paper.security);
        }
        page.row("The paper's NTRU-PEKS", "27.2 Kb", "32 Kb", "52 Kb", "27 Kb", "Claims 192 bits");
        page.row("The paper's BCO", "0.38 Kb", "0.19 Kb", "0.57 Kb", "0.38 Kb", "Claims 192 bits");
        page.row("The paper's Zhang-Imai", "0.76 Kb", "0.19 Kb", "0.89 Kb", "0.57 Kb", "Claims 192 bits");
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
        Contest contest = contest(results, operation);
        Contest.Entry peer = contest.leaderOf("bco");
        return new Target(title, Peers.name(peer.code()), contest.ours(), peer.time(), least, paper);
    }

    private static Contest contest(Results results, Operation operation) {
        List<Contest.Entry> entries = peers(results).stream()
                .map(peer -> new Contest.Entry(
                        peer,
                        theirs(results, operation, peer),
                        false,
                        Cells.paperTimes(
                                operation.paperOwn,
                                peer.startsWith("bco") ? operation.paperBco : operation.paperZhangImai)))
                .toList();
        return new Contest(operation.title, ours(results, operation), entries);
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
