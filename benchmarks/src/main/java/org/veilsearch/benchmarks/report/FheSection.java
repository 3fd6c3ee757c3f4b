package org.veilsearch.benchmarks.report;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.veilsearch.benchmarks.FheBenchmark;
import org.veilsearch.benchmarks.GateBenchmark;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.FheParameters;

/** FINAL's gates, on each set and against the TFHE-rs harness in {@code benchmarks/peers}, if that has been built. */
record FheSection(Optional<Path> peer) implements Section {
    private static final List<Row> SETS = List.of(
            new Row(FheParameters.F, 133, Cells.NONE, Cells.NONE),
            new Row(FheParameters.PAPER_L_WEAK, 119, "48 ms", "39.3 MB"),
            new Row(FheParameters.PAPER_M, 132, "92 ms", "77.4 MB"));
    private static final Map<String, String> INTEGERS =
            new TreeMap<>(Map.of("lessThan", "A comparison", "add", "A sum", "multiply", "A product"));
    private static final int GATES_IN_A_TURN = 20;

    @Override
    public String name() {
        return "fhe";
    }

    @Override
    public void measure(Results results) throws IOException {
        new Timing(results, GateBenchmark.class, "nand").run();
        new Timing(results, FheBenchmark.class, results.depth().pick("lessThan|add|multiply", "lessThan|add", ".*"))
                .slow()
                .run();
        for (Row row : SETS) {
            ClientKey key = ClientKey.generate(row.set);
            Peers.addSizes(
                    results,
                    "fhe/" + row.set,
                    List.of("key", "bit"),
                    List.of(
                            key.generateEvaluationKey().encode().length,
                            key.encrypt(true).encode().length));
        }
        if (peer.isPresent()) {
            takeTurns(results, peer.get());
        } else {
            System.err.println("Leaving out TFHE-rs, whose harness is not built; see docs/benchmarks.md");
        }
    }

    @Override
    public void write(Results results, Page page) {
        page.text("## FHE");
        page.table(
                "Set",
                "NAND",
                "The paper",
                "Evaluation key",
                "The paper",
                "An encrypted bit",
                "Security, MATZOV model");
        for (Row row : SETS) {
            List<String> sizes = Peers.sizes(results, "fhe/" + row.set, "fhe/" + row.set, List.of("key", "bit"));
            page.row(
                    "`" + row.set + "`",
                    Cells.time(results.get("Gate.nand", "set=" + row.set)),
                    row.paperTime,
                    sizes.get(0),
                    row.paperKey,
                    sizes.get(1),
                    row.bits + " bits");
        }
        page.text("The paper's TFHE takes 66 ms, which is 1.38 times its LWE set, and has 71 MB of keys.");
        if (results.has("turns.peer")) {
            Amount ours = results.get("turns.ours");
            Amount theirs = results.get("turns.peer");
            page.text(
                    "TFHE-rs has its default Boolean parameters, for which its makers state 132 bits. The two take turns of %s gates.",
                    GATES_IN_A_TURN);
            page.table("Operation", "Ours, set F", "TFHE-rs", "Ratio");
            page.row("NAND", Cells.time(ours), Cells.time(theirs), Cells.ratio(ours, theirs));
        } else {
            page.text("TFHE-rs is left out, because [its harness](benchmarks.md#tfhe-rs) was not built for this run.");
        }
        page.table("Of two 32-bit integers, on set F", "Time");
        INTEGERS.forEach((method, title) -> {
            if (results.has("Fhe." + method)) {
                page.row(title, Cells.time(results.get("Fhe." + method)));
            }
        });
    }

    /** The first turn of each side is a warm-up. */
    private static void takeTurns(Results results, Path program) throws IOException {
        GateBenchmark gates = new GateBenchmark();
        gates.set = FheParameters.F;
        gates.makeKeys();
        double[][] means = new double[2][1 + results.depth().pick(20, 5, 1)];
        Process process = new ProcessBuilder(program.toAbsolutePath().toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (Writer counts = process.outputWriter(StandardCharsets.US_ASCII);
                BufferedReader times = process.inputReader(StandardCharsets.US_ASCII)) {
            for (int turn = 0; turn < means[0].length; turn++) {
                counts.write(GATES_IN_A_TURN + "\n");
                counts.flush();
                String line = times.readLine();
                Check.that(line != null, "the TFHE-rs harness answers");
                means[1][turn] = Pattern.compile(" ")
                        .splitAsStream(line)
                        .mapToLong(Long::parseLong)
                        .average()
                        .orElseThrow();
                long start = System.nanoTime();
                IntStream.range(0, GATES_IN_A_TURN).forEach(gate -> gates.nand());
                means[0][turn] = (double) (System.nanoTime() - start) / GATES_IN_A_TURN;
            }
        } finally {
            process.destroy();
        }
        results.add("turns.ours", Amount.meanOf(Arrays.copyOfRange(means[0], 1, means[0].length)));
        results.add("turns.peer", Amount.meanOf(Arrays.copyOfRange(means[1], 1, means[1].length)));
    }

    /** The paper's key is its two keys together. */
    private record Row(FheParameters set, int bits, String paperTime, String paperKey) {}
}
