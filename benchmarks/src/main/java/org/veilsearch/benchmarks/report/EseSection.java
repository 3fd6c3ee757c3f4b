package org.veilsearch.benchmarks.report;

import java.util.List;
import org.veilsearch.benchmarks.EseBenchmark;
import org.veilsearch.benchmarks.baseline.ElGamalEse;
import org.veilsearch.peks.EsePrivateKey;
import org.veilsearch.peks.EsePublicKey;

/** NTRU-ESE against EC-ElGamal ESE. */
final class EseSection implements Section {
    private static final List<String> OBJECTS = List.of("public-key", "ciphertext");
    private static final String PEER = "EC-ElGamal ESE";

    @Override
    public String name() {
        return "ese";
    }

    @Override
    public String heading() {
        return "Deterministic encryption";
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
    public List<Standing> standings(Results results) {
        return List.of(
                time(results, "Encrypt", "encrypt"),
                time(results, "Decrypt", "decrypt"),
                size(results, "Size of a public key", "public-key"),
                size(results, "Size of a ciphertext", "ciphertext"));
    }

    private static Standing time(Results results, String cost, String method) {
        return Standing.ofTime(
                cost,
                results.get("Ese." + method, "scheme=ntru"),
                PEER,
                results.get("Ese." + method, "scheme=elgamal"));
    }

    private static Standing size(Results results, String cost, String object) {
        return Standing.ofSize(
                cost,
                results.value("size", "scheme=ese/ntru", "object=" + object),
                PEER,
                results.value("size", "scheme=ese/elgamal", "object=" + object));
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                [Efficiently searchable encryption](peks.md#deterministic-encryption) (ESE) always encrypts a message to the same
                bytes, so a server can search by comparing ciphertexts. It protects only messages that cannot be guessed. Ours is
                NTRU-ESE, and the peer is ElGamal's scheme on the curve P-256, made deterministic. [The opening table](#performance) has their times
                and sizes, for messages of %s bytes. We have no published parameters or times for either scheme.

                The peer has 128 bits of security, and is not post-quantum. The security of ours has not been estimated itself. It
                has 189 bits of core-SVP at a larger modulus, which is easier to attack.
                """, EseBenchmark.MESSAGE_BYTES);
        page.text(
                """
                A tag of Zhang and Imai's keyword search also carries an encrypted message, which our tables leave out, as the paper
                does. On P-256, that message would add %s to encrypt and %s to decrypt.
                """,
                Cells.time(results.get("Ese.encrypt", "scheme=tag-kem")),
                Cells.time(results.get("Ese.decrypt", "scheme=tag-kem")));
    }
}
