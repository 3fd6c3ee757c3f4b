package org.veilsearch.benchmarks.report;

import java.util.List;
import org.veilsearch.benchmarks.PaillierBenchmark;
import org.veilsearch.search.ModulusSize;

/** Our Paillier against javallier. */
final class PaillierSection implements Section {
    /** The paper's times are for 1024 bits. */
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("Encrypt", "encrypt", "4.6 ms"),
            new Operation("Decrypt", "decrypt", "4.5 ms"),
            new Operation("Add two", "add", "0.005 ms"),
            new Operation("Scale by 241 bits", "multiply", "2.1 ms"));

    @Override
    public String name() {
        return "paillier";
    }

    @Override
    public void measure(Results results) {
        new Timing(results, PaillierBenchmark.class, ".*")
                .with("bits", results.depth().pick(List.of(1024, 2048, 3072), List.of(2048), List.of(1024)))
                .brief()
                .run();
        results.notes()
                .put(
                        "javallier",
                        PaillierBenchmark.javallierHasGmp() ? "GMP" : "BigInteger, because its GMP does not load here");
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                ## Paillier

                javallier runs on %s. It encrypts as Paillier did, with a fresh random n-th power. Ours raises a fixed one to an
                exponent of half the length, from tables, which is most of its lead and [a further assumption](security.md).
                Ciphertexts are twice as long as the modulus in both.
                """, results.note("javallier"));
        page.table("Modulus", "Operation", "Ours", "javallier", "Ratio", "The ranked paper, on GMP");
        for (String bits : results.values("bits", "Paillier.encrypt")) {
            for (Operation operation : OPERATIONS) {
                Amount ours = results.get("Paillier." + operation.method, "bits=" + bits, "library=ours");
                Amount peer = results.get("Paillier." + operation.method, "bits=" + bits, "library=javallier");
                page.row(
                        bits + " bits, for "
                                + ModulusSize.ofBits(Integer.parseInt(bits)).securityBits() + " of security",
                        operation.title,
                        Cells.time(ours),
                        Cells.time(peer),
                        Cells.ratio(ours, peer),
                        bits.equals("1024") ? operation.paper : Cells.NONE);
            }
        }
    }

    private record Operation(String title, String method, String paper) {}
}
