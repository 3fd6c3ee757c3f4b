package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.Keyring;

/** The keyring file, apart from the other keys because stretching a passphrase is slow. */
final class KeyringParsers {
    private static final String PASSPHRASE = "fictional";
    private static final int MEMORY_KIB = 64 << 10;
    private static final int PASSES = 3;
    static final byte[] SALT = new byte[16];
    static final SecretBytes KEY = passphraseKey();

    private KeyringParsers() {}

    static List<Parser> all() {
        Scratch scratch = Scratch.create();
        Consumer<byte[]> open = bytes -> Keyring.open(scratch.write("keyring", bytes), PASSPHRASE.toCharArray())
                .recoveryCode();
        return List.of(
                Parser.ofObject(open, keyring(Forgery.KEY.expose())),
                Parser.of("KEYM", fields -> open.accept(keyring(fields)), Forgery.KEY.expose()));
    }

    private static byte[] keyring(byte[] master) {
        return Forgery.format("KEYR")
                .encoder()
                .i32(MEMORY_KIB)
                .i32(PASSES)
                .raw(SALT)
                .bytes(Forgery.sealed("KEYM", 0, KEY, "", master))
                .finishWithChecksum();
    }

    private static SecretBytes passphraseKey() {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withSalt(SALT)
                .withMemoryAsKB(MEMORY_KIB)
                .withIterations(PASSES)
                .withParallelism(4)
                .build());
        byte[] key = new byte[Primitives.KEY_BYTES];
        argon2.generateBytes(PASSPHRASE.getBytes(UTF_8), key);
        return SecretBytes.copyOf(key);
    }
}
