package org.veilsearch.benchmarks.baseline;

import java.util.List;
import java.util.function.Predicate;
import org.veilsearch.benchmarks.group.Pairing;

/**
 * Public-key encryption with keyword search, under one fresh key pair.
 *
 * @param <T> a tag
 * @param <D> a trapdoor
 */
public interface KeywordScheme<T, D> {
    static KeywordScheme<?, ?> named(String name, Pairing pairing) {
        return switch (name) {
            case "bco" -> new Bco(pairing);
            case "zhang-imai" -> new ZhangImai(pairing);
            default -> throw new IllegalArgumentException("Choose bco or zhang-imai, not " + name);
        };
    }

    T tag(byte[] keyword);

    D trapdoor(byte[] keyword);

    /** The server's test, with all done beforehand that depends on the trapdoor alone. */
    Predicate<T> tester(D trapdoor);

    /** In bytes: the public key, the private key, a tag and a trapdoor. */
    List<Integer> sizes();
}
