package org.veilsearch.benchmarks.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.veilsearch.benchmarks.PaillierBenchmark;
import org.veilsearch.search.ModulusSize;

/** Our Paillier against javallier. */
final class PaillierSection implements Section {
    /** The paper's times are for 1024 bits. */
    private static final List<Operation> OPERATIONS = List.of(
            new Operation("Encrypt", "encrypt", "4.6 ms"),
            new Operation("Decrypt", "decrypt", "4.5 ms"),
            new Operation("Add two ciphertexts", "add", "0.005 ms"),
            new Operation("Multiply by a plain number of 241 bits", "multiply", "2.1 ms"));

    @Override
    public String name() {
        return "paillier";
    }

    @Override
    public String heading() {
        return "Paillier";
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

    /** At the longest modulus that was measured, which in a full run is the default. */
    @Override
    public List<Standing> standings(Results results) {
        String bits =
                Collections.max(results.values("bits", "Paillier.encrypt"), Comparator.comparingInt(Integer::parseInt));
        return OPERATIONS.stream()
                .map(operation -> Standing.ofTime(
                        operation.title + ", with a modulus of " + bits + " bits",
                        results.get("Paillier." + operation.method, "bits=" + bits, "library=ours"),
                        "javallier",
                        results.get("Paillier." + operation.method, "bits=" + bits, "library=javallier")))
                .toList();
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                [Paillier's encryption](search.md#paillier-and-private-information-retrieval) lets a server add numbers that it
                cannot read, and `ranked-paillier` inboxes rest on it. The peer is the library javallier, whose arithmetic ran on %s.
                In both, a ciphertext is twice as long as the key's modulus n.

                javallier encrypts as Paillier did, by raising a fresh random number to the power n. We raise one fixed number to
                a random exponent of half the length, using tables. That accounts for most of our lead in encryption, and needs
                [a further assumption](security.md) for its security.
                """, results.note("javallier"));
        page.table(
                "Modulus",
                "Operation",
                "Our time",
                "javallier's time",
                "Ratio",
                "The ranked search paper's time, on GMP");
        for (String bits : results.values("bits", "Paillier.encrypt")) {
            for (Operation operation : OPERATIONS) {
                Amount ours = results.get("Paillier." + operation.method, "bits=" + bits, "library=ours");
                Amount peer = results.get("Paillier." + operation.method, "bits=" + bits, "library=javallier");
                page.row(
                        bits + " bits, for "
                                + ModulusSize.ofBits(Integer.parseInt(bits)).securityBits() + " bits of security",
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
