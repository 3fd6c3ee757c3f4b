package org.veilsearch.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.PaillierBenchmark;
import org.veilsearch.benchmarks.PirBenchmark;
import org.veilsearch.benchmarks.RankedBenchmark;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.benchmarks.ranked.Corpus;
import org.veilsearch.benchmarks.ranked.Sweep;
import org.veilsearch.search.internal.ranked.Shape;

/** The ranked paper's unit costs and sweeps, for both back ends. */
record RankedSection(Optional<Path> mails) implements Section {
    private static final int PAILLIER_LEVELS = 3;

    /** The paper's Table II: layout, CRT and answer by records, and query and retrieval by terms, in milliseconds. */
    private static final Map<String, List<Double>> PAPER = Map.of(
            "250",
            List.of(103.0, 0.4, 7.8),
            "1250",
            List.of(1600.0, 5.0, 53.0),
            "2500",
            List.of(5900.0, 19.0, 143.0),
            "5000",
            List.of(22_000.0, 81.0, 377.0),
            "2",
            List.of(441.0, 192.0),
            "3",
            List.of(661.0, 204.0),
            "4",
            List.of(667.0, 230.0),
            "5",
            List.of(822.0, 262.0));

    @Override
    public String name() {
        return "ranked";
    }

    @Override
    public String heading() {
        return "Ranked search";
    }

    @Override
    public void measure(Results results) {
        RankedPlan plan = new RankedPlan(results.depth());
        Corpus corpus = mails.map(path -> Corpus.ofMails(path, plan.mostDocuments()))
                .orElseGet(() -> Corpus.synthetic(plan.mostDocuments()));
        results.notes()
                .put(
                        "corpus",
                        mails.isPresent() ? "the mails given with `--mails`" : "made up, with words by Zipf's law");
        measureUnits(results, plan);
        long start = System.nanoTime();
        Sweep sweep = new Sweep(corpus);
        // A warm-up, for the JIT.
        sweep.measure(plan.usual(), plan.measuredQueries());
        for (RankedBackEnd backEnd : RankedBackEnd.values()) {
            Shape shape = addSizes(results, backEnd, plan);
            RankedPlan.PARAMETERS.stream()
                    .flatMap(parameter -> plan.sweep(backEnd, parameter).values().stream())
                    .distinct()
                    .forEach(query -> {
                        sweep.count(shape, query.counters(), query.point(), plan.countedQueries())
                                .forEach((name, series) ->
                                        results.add("counted." + name, Amount.meanOf(series), query.conditions()));
                        if (backEnd.isMeasured(query.counters())) {
                            sweep.measure(query.point(), plan.measuredQueries())
                                    .forEach((name, series) ->
                                            results.add("measured." + name, Amount.meanOf(series), query.conditions()));
                        }
                    });
        }
        System.err.printf(Locale.ROOT, "%6.1f s  the ranked sweeps%n", (System.nanoTime() - start) / 1e9);
    }

    private static void measureUnits(Results results, RankedPlan plan) {
        new Timing(results, RankedBenchmark.class, "index|visit|build|update")
                .with("backEnd", "lattice")
                .run();
        new Timing(results, RankedBenchmark.class, "index|visit|build|update")
                .with("backEnd", "1024")
                .slow()
                .run();
        if (results.depth() == Depth.FULL) {
            new Timing(results, RankedBenchmark.class, "index|visit")
                    .with("backEnd", List.of("2048", "3072"))
                    .slow()
                    .run();
        }
        Results decryption = Results.empty(results.depth());
        new Timing(decryption, PaillierBenchmark.class, "decrypt")
                .with("library", "ours")
                .with("bits", 1024)
                .run();
        results.add("Ranked.decrypt", decryption.get("Paillier.decrypt"));
        List<Integer> records = plan.counters(RankedBackEnd.PAILLIER).stream()
                .map(counters -> counters / RankedBackEnd.COUNTERS_PER_BLOCK)
                .toList();
        new Timing(results, PirBenchmark.class, "layout|crt|open|answer")
                .with("records", records)
                .slow()
                .run();
        new Timing(results, PirBenchmark.class, "ask|retrieve")
                .with("terms", plan.terms())
                .brief()
                .run();
        PirBenchmark pir = new PirBenchmark();
        pir.records = records.get(0);
        pir.terms = plan.usual().terms();
        pir.fill();
        results.add("pir.queryBytes", Amount.exactly(pir.ask().message().length));
        results.add("pir.answerBytes", Amount.exactly(pir.answer().length));
    }

    private static Shape addSizes(Results results, RankedBackEnd backEnd, RankedPlan plan) {
        RankedBenchmark unit = new RankedBenchmark();
        RankedBenchmark.Server server = new RankedBenchmark.Server();
        unit.backEnd = backEnd.code();
        unit.makeKeys();
        server.fillOneNode(unit);
        Shape shape = unit.shape();
        Check.that(shape.counters() == backEnd.ownCounters(), "the report knows the back end's M");
        String condition = "backEnd=" + backEnd.code();
        results.add("ranked.indexBytes", Amount.exactly(unit.index().length), condition);
        results.add("ranked.nodeBytes", Amount.exactly((double) unit.build(server)), condition);
        // Ring-LWE derives nothing from its top level, and Paillier one more node.
        int levels = backEnd == RankedBackEnd.PAILLIER ? PAILLIER_LEVELS : shape.topLevel();
        results.add(
                "ranked.nodes",
                Amount.exactly(IntStream.rangeClosed(1, levels)
                        .map(level -> shape.entries(level, plan.mostDocuments()))
                        .sum()),
                condition);
        return shape;
    }

    /** The peer is the paper's own back end, as we wrote it. */
    @Override
    public List<Standing> standings(Results results) {
        Sweep.Point usual = new RankedPlan(results.depth()).usual();
        RankedBackEnd ours = RankedBackEnd.LATTICE;
        RankedBackEnd peer = RankedBackEnd.PAILLIER;
        RankedBackEnd.Query ourQuery = new RankedBackEnd.Query(ours, ours.ownCounters(), usual);
        RankedBackEnd.Query peerQuery = new RankedBackEnd.Query(peer, peer.ownCounters(), usual);
        String name = "The paper's, on Paillier";
        return List.of(
                Standing.ofTime(
                                "Find the best " + usual.k() + " of " + Cells.count(usual.documents()) + " documents",
                                ours.queryTime(results, ourQuery),
                                name,
                                peer.queryTime(results, peerQuery))
                        .withComputedPeer(),
                Standing.ofSize(
                                "Traffic of that search",
                                ours.queryBytes(results, ourQuery),
                                name,
                                peer.queryBytes(results, peerQuery))
                        .withComputedPeer(),
                Standing.ofTime(
                        "Make one document's index", ours.unit(results, "index"), name, peer.unit(results, "index")),
                Standing.ofSize(
                        "Size of that index",
                        results.value("ranked.indexBytes", "backEnd=" + ours.code()),
                        name,
                        results.value("ranked.indexBytes", "backEnd=" + peer.code())));
    }

    @Override
    public void write(Results results, Page page) {
        RankedPlan plan = new RankedPlan(results.depth());
        page.text("""
                A ranked search finds the k best of N documents that outsiders have sent to an [inbox](inboxes.md). Each sender
                encrypts a small **index** for its document: M counters, to which the keywords' scores are hashed. The server adds
                the indexes up into a tree. A search **visits** only the tree's most promising **nodes**, and then fetches the
                **records** that describe the best documents.

                There are two **back ends**, or ways to encrypt the counters. Ours is on ring-LWE, a lattice problem, and has 128
                bits of security. The paper's is on Paillier's encryption, and serves as the peer. Unless a row says otherwise, it has
                the paper's modulus of 1024 bits, which gives 80 bits of security. The paper spreads its server over 128 processors,
                while all our times are for one core. [End-to-end performance](end-to-end.md#ranked-search) measures whole inboxes.
                """);
        writeUnits(results, page);
        writeUpkeep(results, page, plan);
        page.text(
                """
                ### Queries

                Each of the next four tables varies one parameter. The others stay at N = %s documents, k = %s, %s terms in a query,
                and the M that the back end really uses. The documents are %s. Each has up to %s keywords, as in the paper. A query
                is the first keywords of one document, which in a mail come from its sender and subject.

                The numbers of nodes and records are means of %s searches without encryption. A ring-LWE time is the mean of %s
                encrypted searches in one process. [The other times are computed](benchmarks.md#computed-points), as all the paper's
                are. Traffic counts %s bytes for each record. For N = 10,000 the paper reports under 17 s and 900 KB, and that
                under 1% of the records are fetched.
                """,
                Cells.count(plan.usual().documents()),
                plan.usual().k(),
                plan.usual().terms(),
                results.note("corpus"),
                Corpus.KEYWORDS,
                Cells.count(plan.countedQueries()),
                plan.measuredQueries(),
                Sweep.RECORD_BYTES);
        RankedPlan.PARAMETERS.forEach(parameter -> writeSweep(results, page, plan, parameter));
    }

    private static void writeUnits(Results results, Page page) {
        page.table("Back end", "A sender's index for one document", "The server's visit to one node");
        for (String code : results.values("backEnd", "Ranked.index")) {
            page.row(
                    code.equals("lattice") ? "Ring-LWE, 8 entries a node" : "Paillier, " + code + " bits, 17 entries",
                    Cells.time(results.get("Ranked.index", "backEnd=" + code)),
                    Cells.time(results.get("Ranked.visit", "backEnd=" + code)));
        }
        page.text("""
                With Paillier, the client reads a few **blocks** of a node by private information retrieval (PIR), so the server
                does not learn which. The server first combines the blocks by the Chinese remainder theorem (CRT), in 128 **stripes**
                of two bytes each. The next two tables time the server's steps and the client's, with the paper's times in brackets.
                """);
        page.table(
                "Blocks", "Preparing the CRT", "CRT, for a stripe", "Answer, for a stripe", "Taking in a query, once");
        double stripes = PirBenchmark.RECORD_BYTES / 2.0;
        for (String records : results.values("records", "Pir.crt")) {
            String condition = "records=" + records;
            page.row(
                    records,
                    beside(results.get("Pir.layout", condition), records, 0),
                    beside(results.get("Pir.crt", condition).times(1 / stripes), records, 1),
                    beside(results.get("Pir.answer", condition).times(1 / stripes), records, 2),
                    Cells.time(results.get("Pir.open", condition)));
        }
        page.table("Terms", "Making a query", "Retrieving from a node's answer");
        for (String terms : results.values("terms", "Pir.ask")) {
            page.row(
                    terms,
                    beside(results.get("Pir.ask", "terms=" + terms), terms, 0),
                    beside(results.get("Pir.retrieve", "terms=" + terms), terms, 1));
        }
    }

    private static void writeUpkeep(Results results, Page page, RankedPlan plan) {
        page.text("""
                ### Building, updating and sending

                This table is for a tree of %s documents, and its storage includes the documents' own indexes. The paper builds
                an empty tree instead. At M = 20,000 it reports 1.5 GB of storage and under 350 ms for an update, and a sender
                needs over 20 s and 1.2 MB.
                """, Cells.count(plan.mostDocuments()));
        page.table("Back end", "M", "Building", "Storage", "Update", "A sender's time", "A sender's bytes");
        for (RankedBackEnd backEnd : RankedBackEnd.values()) {
            String condition = "backEnd=" + backEnd.code();
            double nodes = results.value("ranked.nodes", condition);
            double index = results.value("ranked.indexBytes", condition);
            for (int counters : plan.counters(backEnd)) {
                double scale = backEnd.scale(counters);
                page.row(
                        backEnd.title(),
                        counters,
                        Cells.computed(Cells.time(backEnd.serverCost(results, "build", counters, 1)
                                .times(nodes))),
                        Cells.computed(Cells.bytes(scale
                                * (plan.mostDocuments() * index
                                        + nodes * results.value("ranked.nodeBytes", condition)))),
                        Stream.of(
                                        Cells.time(backEnd.serverCost(results, "update", counters, PAILLIER_LEVELS)),
                                        Cells.time(
                                                backEnd.unit(results, "index").times(scale)),
                                        Cells.bytes(index * scale))
                                .map(cell -> counters == backEnd.ownCounters() ? cell : Cells.computed(cell))
                                .toList());
            }
        }
    }

    private static void writeSweep(Results results, Page page, RankedPlan plan, String parameter) {
        page.table(
                "Back end", parameter, "Time", "Traffic", "Nodes visited", "Records fetched", "Ratio against Paillier");
        Chart chart = Chart.lines(
                "A ranked query by " + parameter, parameter.equals("M") ? "M, for ring-LWE / Paillier" : parameter);
        List<Map.Entry<Integer, RankedBackEnd.Query>> lattice =
                List.copyOf(plan.sweep(RankedBackEnd.LATTICE, parameter).entrySet());
        List<Map.Entry<Integer, RankedBackEnd.Query>> paillier =
                List.copyOf(plan.sweep(RankedBackEnd.PAILLIER, parameter).entrySet());
        for (List<Map.Entry<Integer, RankedBackEnd.Query>> points : List.of(lattice, paillier)) {
            for (int i = 0; i < points.size(); i++) {
                RankedBackEnd.Query query = points.get(i).getValue();
                RankedBackEnd backEnd = query.backEnd();
                Amount time = backEnd.queryTime(results, query);
                Amount peer = RankedBackEnd.PAILLIER.queryTime(
                        results, paillier.get(i).getValue());
                String label = Stream.of(lattice.get(i), paillier.get(i))
                        .map(point -> point.getKey().toString())
                        .distinct()
                        .collect(Collectors.joining(" / "));
                boolean measured = backEnd == RankedBackEnd.LATTICE && !parameter.equals("M");
                chart.add(measured ? backEnd.title() : Cells.computed(backEnd.title()), label, time);
                page.row(
                        backEnd.title(),
                        points.get(i).getKey(),
                        Stream.of(Cells.time(time), Cells.bytes(backEnd.queryBytes(results, query)))
                                .map(cell -> backEnd.isMeasured(query.counters()) ? cell : Cells.computed(cell))
                                .toList(),
                        Cells.number(query.counted(results, "visits").value()),
                        Cells.number(query.counted(results, "records").value()),
                        backEnd == RankedBackEnd.LATTICE ? Cells.computed(Cells.ratio(time, peer)) : Cells.NONE);
            }
        }
        page.chart("ranked-" + parameter.toLowerCase(Locale.ROOT), chart);
    }

    private static String beside(Amount ours, String row, int column) {
        return Cells.time(ours) + " ("
                + Cells.milliseconds(requireNonNull(PAPER.get(row)).get(column)) + ")";
    }
}
