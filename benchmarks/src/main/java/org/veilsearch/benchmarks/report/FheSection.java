package org.veilsearch.benchmarks.report;

import java.util.List;
import org.veilsearch.benchmarks.GateBenchmark;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.FheParameters;

/** FINAL's gates and keys, on each set. {@code benchmarks/peers/run} compares with TFHE-rs. */
final class FheSection implements Section {
    private static final List<Row> SETS = List.of(
            new Row(FheParameters.G, 137, Cells.NONE, Cells.NONE),
            new Row(FheParameters.F, 133, Cells.NONE, Cells.NONE),
            new Row(FheParameters.PAPER_L_WEAK, 119, "48 ms", "39.3 MB"),
            new Row(FheParameters.PAPER_M, 132, "92 ms", "77.4 MB"));

    @Override
    public String name() {
        return "fhe";
    }

    @Override
    public void measure(Results results) {
        new Timing(results, GateBenchmark.class, "nand").run();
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
            if (!results.has("Gate.nand", "set=" + row.set)) {
                continue;
            }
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
        page.text("[The FHE page](fhe.md#speed) compares the gates and the integers of set G with those of TFHE-rs.");
    }

    /** The paper's key is its two keys together. */
    private record Row(FheParameters set, int bits, String paperTime, String paperKey) {}
}
