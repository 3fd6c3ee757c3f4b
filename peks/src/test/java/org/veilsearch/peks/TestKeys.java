package org.veilsearch.peks;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.random.RandomStream;

/** One stored key for each set. They are public test data, and are never generated again. */
final class TestKeys {
    private TestKeys() {}

    static SecretLattice lattice(NtruParameters set) {
        try (InputStream in = TestKeys.class.getResourceAsStream("/keys/" + set + ".key")) {
            return SecretLattice.decode(PeksPrivateKey.FORMAT, SecretBytes.copyOf(in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same key serves for tags and for wraps here, as it must not in an application. */
    static WideSecretLattice wide() {
        try (InputStream in = TestKeys.class.getResourceAsStream("/keys/wide.key")) {
            return WideSecretLattice.decode(ManyWordPrivateKey.FORMAT, SecretBytes.copyOf(in.readAllBytes()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<byte[]> keywords(int count) {
        return IntStream.range(0, count).mapToObj(TestKeys::keyword).toList();
    }

    static PeksPrivateKey key(NtruParameters set) {
        return new PeksPrivateKey(lattice(set));
    }

    static byte[] keyword(int number) {
        return ("keyword " + number).getBytes(StandardCharsets.UTF_8);
    }

    static RandomStream seeded(int seed) {
        return RandomStream.keyed(SecretBytes.copyOf(Arrays.copyOf(keyword(seed), 32)));
    }
}
