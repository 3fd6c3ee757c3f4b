package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.function.Consumer;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.veilsearch.cli.internal.FheKeyParsers;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.FheParameters;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.internal.keyring.WrappedMaster;

/** The files under a passphrase, apart from the other keys because stretching one is slow. */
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
        Consumer<byte[]> openFhe = bytes -> FheKeyParsers.open(bytes, PASSPHRASE);
        byte[] fheKey = new Encoder()
                .bytes(ClientKey.generate(FheParameters.G).encode().expose())
                .finish();
        return List.of(
                Parser.ofObject(open, sealed("KEYR", "KEYM", Forgery.KEY.expose())),
                Parser.ofObject(
                                bytes -> WrappedMaster.decode(bytes, "use another"),
                                new WrappedMaster("vault://transit/fictional", new byte[60]).encode())
                        .tagged("wrap"),
                Parser.of("KEYM", fields -> open.accept(sealed("KEYR", "KEYM", fields)), Forgery.KEY.expose()),
                Parser.ofObject(openFhe, sealed("FHSP", "FHSM", fheKey)),
                Parser.of("FHSM", fields -> openFhe.accept(sealed("FHSP", "FHSM", fields)), fheKey));
    }

    private static byte[] sealed(String fileKind, String contentKind, byte[] content) {
        return Forgery.format(fileKind)
                .encoder()
                .i32(MEMORY_KIB)
                .i32(PASSES)
                .raw(SALT)
                .bytes(Forgery.sealed(contentKind, 0, KEY, "", content))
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
