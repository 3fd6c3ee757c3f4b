package org.veilsearch.fhe;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;

/** One seeded set of keys for each parameter set, with the ring's secret, which key generation may otherwise forget. */
record TestKeys(ClientKey client, RingSecret ring, EvaluationKey server) {
    private static final Map<FheParameters, TestKeys> MADE = new ConcurrentHashMap<>();

    static TestKeys of(FheParameters set) {
        return MADE.computeIfAbsent(set, key -> {
            ClientKey client = new ClientKey(set, seed("client"));
            RingSecret ring =
                    set.hasPublicKey() ? client.ringHalf().secret() : new NgsKey(seed("ring " + set)).secret();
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

    Bootstrap bootstrap() {
        return server.engine().bootstrap();
    }

    EncryptedBit encrypt(boolean bit, RandomStream random) {
        return client.encrypt(PlainInteger.of(bit ? 1 : 0, 1, false), random).bit(0);
    }

    int noise(EncryptedBit ciphertext, boolean bit) {
        int ideal = bit ? 2 * space().eighth() : 0;
        return centred(client.phase(ciphertext.vectorFor(client.owner())) - ideal, space().modulus());
    }

    /** The phase of a ciphertext of the base scheme as a blind rotation sees it, modulo 2N. */
    long exponent(int[] ciphertext) {
        int[] exponents = new int[ciphertext.length];
        for (int i = 0; i < exponents.length; i++) {
            exponents[i] = BlindRotation.exponent(space(), ciphertext[i]);
        }
        long dot = BaseSecret.dot(client.secret().entries(), exponents);
        return space().isLwe() ? exponents[space().dimension()] - dot : dot;
    }

    static int centred(long value, int modulus) {
        return Math.floorMod(value + modulus / 2, modulus) - modulus / 2;
    }
}
