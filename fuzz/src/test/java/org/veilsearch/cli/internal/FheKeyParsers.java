package org.veilsearch.cli.internal;

import java.nio.file.Path;

/** Lets the fuzzer reach the command line's reader of FHE secret keys. */
public final class FheKeyParsers {
    private FheKeyParsers() {}

    public static void open(byte[] file, String passphrase) {
        FheFiles.open(file, Path.of("secret.key"), passphrase::toCharArray).encrypt(true);
    }
}
