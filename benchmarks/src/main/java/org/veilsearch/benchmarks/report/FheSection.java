package org.veilsearch.benchmarks.report;

import java.util.List;
import org.veilsearch.benchmarks.GateBenchmark;
import org.veilsearch.fhe.FheParameters;

/** FINAL's gates on the sets beside the default. The FHE page has set G's speed, and every set's sizes. */
final class FheSection implements Section {
    private static final List<Row> SETS = List.of(
            new Row(FheParameters.F, Cells.NONE, Cells.NONE),
            new Row(FheParameters.PAPER_L_WEAK, "48 ms", "39.3 MB"),
            new Row(FheParameters.PAPER_M, "92 ms", "77.4 MB"));

    @Override
    public String name() {
        return "fhe";
    }

    @Override
    public String heading() {
        return "FHE";
    }

    @Override
    public void measure(Results results) {
        new Timing(results, GateBenchmark.class, "nand")
                .with("set", SETS.stream().map(Row::set).toList())
                .run();
    }

    @Override
    public List<Standing> standings(Results results) {
        return List.of(
                Standing.elsewhere("Gates and 32-bit arithmetic", "TFHE-rs", "[the speed of set G](fhe.md#speed)"));
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                [Fully homomorphic encryption](fhe.md) (FHE) lets a server compute on encrypted bits, one logic gate at a time. Our
                scheme is FINAL. Its default parameter set is G, which [the FHE page](fhe.md#speed) compares with TFHE-rs. That page
                also has [the key sizes and the security](fhe.md#parameter-sets) of every set. The table times one NAND gate on the
                other three sets, two of which are the paper's.
                """);
        page.table("Set", "Our time", "The paper's time", "Size of the paper's keys");
        for (Row row : SETS) {
            page.row(
                    "`" + row.set + "`",
                    Cells.time(results.get("Gate.nand", "set=" + row.set)),
                    row.paperTime,
                    row.paperKey);
        }
        page.text("The paper's own peer is the library TFHE, for which it reports 66 ms a gate and 71 MB of keys.");
    }

    /** The paper's key is its two keys together. */
    private record Row(FheParameters set, String paperTime, String paperKey) {}
}
