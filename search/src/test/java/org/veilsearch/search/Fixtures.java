package org.veilsearch.search;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.veilsearch.core.SecretBytes;

/**
 * What the first release wrote and, in the folder {@code 2}, what release 0.2.0 added, from fictional sample data. The files
 * are never made again: if a test of them fails, the change would break what users have stored.
 */
public final class Fixtures {
    private Fixtures() {}

    public static byte[] read(String name) {
        try (InputStream in = Fixtures.class.getResourceAsStream("/fixtures/" + name + ".bin")) {
            return requireNonNull(in, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static SecretBytes secret(String name) {
        return SecretBytes.copyOf(read(name));
    }
}
