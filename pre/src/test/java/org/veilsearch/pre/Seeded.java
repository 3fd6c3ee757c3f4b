package org.veilsearch.pre;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.random.RandomStream;

final class Seeded {
    private Seeded() {}

    static RandomStream stream(Object seed) {
        return RandomStream.keyed(
                SecretBytes.copyOf(Primitives.sha256().digest(seed.toString().getBytes(UTF_8))));
    }

    static List<PrePrivateKey> keys(PreParameters set, int count, RandomStream random) {
        return Stream.generate(() -> PrePrivateKey.generate(set, random))
                .limit(count)
                .toList();
    }

    /** From each key to the next. */
    static List<ReEncryptionKey> path(List<PrePrivateKey> keys) {
        return IntStream.range(1, keys.size())
                .mapToObj(i -> keys.get(i - 1).reEncryptionKeyTo(keys.get(i)))
                .toList();
    }
}
