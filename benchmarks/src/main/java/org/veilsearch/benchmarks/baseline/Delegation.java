package org.veilsearch.benchmarks.baseline;

import java.util.List;
import java.util.Objects;
import org.veilsearch.benchmarks.group.Element;
import org.veilsearch.benchmarks.group.Pairings;

/**
 * Proxy re-encryption between two fresh key pairs, Alice's and Bob's.
 *
 * @param <M> a message
 * @param <A> a ciphertext for Alice
 * @param <B> what the proxy makes of it for Bob
 */
public interface Delegation<M, A, B> {
    /** A scheme with a pairing is named with its provider, as in {@code ateniese/blst}. */
    static Delegation<?, ?, ?> named(String name) {
        String provider = name.substring(name.indexOf('/') + 1);
        return switch (name.replaceAll("/.*", "/")) {
            case "bbs98" -> new Bbs98();
            case "weng" -> new Weng();
            case "aono" -> new Aono();
            case "ateniese/" -> new Ateniese(Pairings.named(provider));
            case "libert-vergnaud/" -> new LibertVergnaud(Pairings.named(provider));
            default ->
                throw new IllegalArgumentException(
                        "Choose bbs98, weng, aono, ateniese/PROVIDER or libert-vergnaud/PROVIDER, not " + name);
        };
    }

    M randomMessage();

    A encrypt(M message);

    M decryptAsAlice(A ciphertext);

    B reEncrypt(A ciphertext);

    M decryptAsBob(B ciphertext);

    /** In bytes: a public key, a secret key, the re-encryption key, and a ciphertext for Alice. */
    List<Integer> sizes();

    /** Whether two messages of any of the schemes are equal. */
    static boolean same(Object a, Object b) {
        return a instanceof Element element ? element.sameAs((Element) b) : Objects.deepEquals(a, b);
    }
}
