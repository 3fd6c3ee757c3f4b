package org.veilsearch.fhe;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;

/** One seeded set of keys for each parameter set, with the NGS key that key generation otherwise forgets. */
record TestKeys(ClientKey client, NgsKey ring, EvaluationKey server) {
    private static final Map<FheParameters, TestKeys> MADE = new ConcurrentHashMap<>();

    static TestKeys of(FheParameters set) {
        return MADE.computeIfAbsent(set, key -> {
            ClientKey client = new ClientKey(set, seed("client"));
            NgsKey ring = new NgsKey(seed("ring " + set));
            RandomStream random = RandomStream.keyed(seed("evaluation " + set));
            return new TestKeys(client, ring, EvaluationKey.generate(client.owner(), client.secret(), ring, random));
        });
    }

    static SecretBytes seed(String label) {
        return SecretBytes.copyOf(Primitives.sha256().digest(label.getBytes(StandardCharsets.UTF_8)));
    }

    VectorSpace space() {
        return client.parameters().space();
    }

    EncryptedBit encrypt(boolean bit, RandomStream random) {
        return new EncryptedBit(client.owner(), client.secret().encrypt(new int[] {ideal(bit)}, random)[0]);
    }

    int noise(EncryptedBit ciphertext, boolean bit) {
        return centred(client.secret().phase(ciphertext.vectorFor(client.owner())) - ideal(bit), space().modulus());
    }

    static int centred(long value, int modulus) {
        return Math.floorMod(value + modulus / 2, modulus) - modulus / 2;
    }

    private int ideal(boolean bit) {
        return bit ? 2 * space().eighth() : 0;
    }
}
