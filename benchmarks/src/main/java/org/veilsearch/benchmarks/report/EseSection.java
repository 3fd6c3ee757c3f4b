package org.veilsearch.benchmarks.report;

import java.util.List;
import org.veilsearch.benchmarks.EseBenchmark;
import org.veilsearch.benchmarks.baseline.ElGamalEse;
import org.veilsearch.peks.EsePrivateKey;
import org.veilsearch.peks.EsePublicKey;

/** NTRU-ESE against EC-ElGamal ESE. */
final class EseSection implements Section {
    private static final List<String> OBJECTS = List.of("public-key", "ciphertext");

    @Override
    public String name() {
        return "ese";
    }

    @Override
    public void measure(Results results) {
        new Timing(results, EseBenchmark.class, "encrypt|decrypt").longWarmUp().run();
        byte[] message = new byte[EseBenchmark.MESSAGE_BYTES];
        EsePublicKey ours = EsePrivateKey.generate().publicKey();
        ElGamalEse peer = new ElGamalEse();
        Peers.addSizes(results, "ese/ntru", OBJECTS, List.of(ours.encode().length, ours.encrypt(message).length));
        Peers.addSizes(
                results,
                "ese/elgamal",
                OBJECTS,
                List.of(peer.publicKeyBytes(), peer.encrypt(message).encode().length));
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                ## Deterministic encryption

                Equal messages give equal ciphertexts, so a search is a look-up, and only a message that cannot be guessed is
                protected. Messages have %s bytes. We have no published parameters or times for either scheme.
                """, EseBenchmark.MESSAGE_BYTES);
        page.table("Operation", "NTRU-ESE", "EC-ElGamal ESE on P-256", "Ratio");
        for (String method : List.of("encrypt", "decrypt")) {
            Amount ours = results.get("Ese." + method, "scheme=ntru");
            Amount peer = results.get("Ese." + method, "scheme=elgamal");
            page.row("To " + method, Cells.time(ours), Cells.time(peer), Cells.ratio(ours, peer));
        }
        page.table("Sizes", "Public key", "Ciphertext", "Security");
        page.row(
                "NTRU-ESE",
                Peers.sizes(results, "ese/ntru", "ese/ntru", OBJECTS),
                "Not estimated itself; 189 bits of core-SVP at a larger modulus, which is easier to attack");
        page.row("EC-ElGamal ESE", Peers.sizes(results, "ese/ntru", "ese/elgamal", OBJECTS), Peers.security("elgamal"));
        page.text(
                """
                Zhang and Imai's scheme also carries a message, which the keyword tables leave out, as the paper does. On P-256
                that adds %s to encrypt and %s to decrypt.
                """,
                Cells.time(results.get("Ese.encrypt", "scheme=tag-kem")),
                Cells.time(results.get("Ese.decrypt", "scheme=tag-kem")));
    }
}
