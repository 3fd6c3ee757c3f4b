package org.veilsearch.benchmarks.report;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.benchmarks.PreBenchmark;
import org.veilsearch.benchmarks.PreHops;
import org.veilsearch.pre.PreParameters;

/** Tables 4 to 6 of the re-encryption paper. */
final class PreSetsSection implements Section {
    private static final List<String> METHODS = List.of("encrypt", "decrypt", "reEncrypt");
    private static final List<Row> ROWS = List.of(
            new Row(PreParameters.EES439_WEAK, 93, 0.64, 0.30, 0.24),
            new Row(PreParameters.EES439_PRODUCT_WEAK, 93, 0.16, 0.30, 0.23),
            new Row(PreParameters.EES1087EP2, 252, 1.39, 1.25, 1.05),
            new Row(PreParameters.EES1087EP2_PRODUCT, 252, 0.48, 1.26, 1.07),
            new Row(PreParameters.EES1171EP1, 270, 0.80, 1.12, 1.14),
            new Row(PreParameters.EES1171EP1_PRODUCT, 270, 0.43, 1.22, 1.15),
            new Row(PreParameters.EES1499EP1, 342, 0.74, 1.78, 1.73),
            new Row(PreParameters.EES1499EP1_PRODUCT, 342, 0.32, 1.67, 1.66),
            new Row(PreParameters.PS_N32_INSECURE, 0, 0.93, 0.99, 1.05),
            new Row(PreParameters.PS_N64_INSECURE, 0, 4.53, 4.23, 4.32),
            new Row(PreParameters.PS_N128_INSECURE, 0, 17.28, 17.32, 17.45),
            new Row(PreParameters.PS_N256_INSECURE, 0, 80.64, 81.045, 86.56),
            new Row(PreParameters.PS_N512_INSECURE, 0, 333.75, 334.07, 359.54),
            new Row(PreParameters.PS_N1024_INSECURE, 0, 1333.03, 1344.10, 1461.46));
    private static final Map<Integer, String> PAPER_KIB =
            Map.of(32, "0.09", 64, "0.22", 128, "0.50", 256, "1.16", 512, "2.56", 1024, "5.75");

    @Override
    public String name() {
        return "pre-sets";
    }

    @Override
    public String heading() {
        return "The re-encryption paper's sets";
    }

    @Override
    public void measure(Results results) {
        List<PreParameters> sets = results.depth() == Depth.FULL
                ? ROWS.stream().map(Row::set).toList()
                : List.of(PreParameters.EES1171EP1_PRODUCT, PreParameters.PS_N1024_INSECURE);
        new Timing(results, PreBenchmark.class, String.join("|", METHODS))
                .with("set", sets)
                .brief()
                .run();
        for (PreHops.Row row : PreHops.TABLE) {
            if (sets.contains(row.set())) {
                double[] hops = DoubleStream.generate(() -> PreHops.mean(row.set(), 1))
                        .limit(results.depth().pick(100, 30, 1))
                        .toArray();
                results.add("hops", Amount.meanOf(hops), "set=" + row.set());
            }
        }
    }

    /** It has no peer but the paper. */
    @Override
    public List<Standing> standings(Results results) {
        return List.of();
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                This section repeats the paper's measurements on its own [parameter sets](pre.md#parameter-sets), which the product
                does not use. Each cell has our figure, and the paper's in brackets. Our times include drawing the randomness.

                Each re-encryption, or **hop**, adds noise to a ciphertext, until it no longer decrypts. The column "Hops" gives
                the mean number of hops before that first failure, with a new key for each hop. "Limit" is the number of hops that
                our library allows a capsule.
                """);
        page.table("NTRUReEncrypt", "Encrypt", "Decrypt", "Re-encrypt", "Hops", "Limit", "Core-SVP bits, at most");
        for (PreHops.Row hops : PreHops.TABLE) {
            measured(results)
                    .filter(row -> row.set == hops.set())
                    .forEach(row -> page.row(
                            "`" + row.set + "`",
                            times(results, row),
                            Cells.withError(results.get("hops", "set=" + row.set)) + " (" + hops.paper() + ")",
                            row.set.hopLimit(),
                            row.bits));
        }
        page.text("""
                The paper also has a variant with a proof of security, PS-NTRUReEncrypt. Its sets are insecure, and serve only to
                show how the costs grow with the degree of the polynomials.
                """);
        page.table("PS-NTRUReEncrypt", "Encrypt", "Decrypt", "Re-encrypt", "Size of a polynomial");
        Chart chart = Chart.lines("PS-NTRUReEncrypt: a re-encryption", "Degree");
        measured(results).filter(row -> row.set.name().startsWith("PS")).forEach(row -> {
            int degree = row.set.degree();
            double bytes = degree * BigInteger.valueOf(row.set.modulus()).bitLength() / 8.0;
            page.row(
                    "`" + row.set + "`",
                    times(results, row),
                    Cells.computed(Cells.bytes(bytes)) + " (" + PAPER_KIB.get(degree) + " KiB)");
            chart.add("Ours", String.valueOf(degree), results.get("Pre.reEncrypt", "set=" + row.set));
            chart.add(
                    "The paper, on JLBC and its own machine",
                    String.valueOf(degree),
                    Amount.exactly(row.reEncrypt * 1e6));
        });
        page.chart("ps-sets", chart);
    }

    private static Stream<Row> measured(Results results) {
        return ROWS.stream().filter(row -> results.has("Pre.encrypt", "set=" + row.set));
    }

    private static List<String> times(Results results, Row row) {
        List<Double> paper = List.of(row.encrypt, row.decrypt, row.reEncrypt);
        return IntStream.range(0, METHODS.size())
                .mapToObj(i -> Cells.time(results.get("Pre." + METHODS.get(i), "set=" + row.set)) + " ("
                        + Cells.milliseconds(paper.get(i)) + ")")
                .toList();
    }

    /** A set, its security, and the paper's milliseconds. */
    private record Row(PreParameters set, int bits, double encrypt, double decrypt, double reEncrypt) {}
}
