package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fhe.ClientKey;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EncryptionKey;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.FhePublicKey;
import org.veilsearch.sdk.internal.keyring.PassphraseSeal;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** The files of the {@code fhe} commands. A secret key is sealed as the keyring is, or is as the library encodes it. */
final class FheFiles {
    private static final int MAX_BYTES = 1 << 30;
    private static final String PUBLIC_KEY_KIND = "FHPK";
    private static final PassphraseSeal SEAL =
            new PassphraseSeal(new Format("FHSP", 1, "FHE secret key"), new SealedFormat("FHSM", "FHE secret key", 0));

    private FheFiles() {}

    static byte[] seal(ClientKey key, char[] passphrase) {
        return SEAL.seal(passphrase, out -> out.bytes(key.encode().expose()));
    }

    /** Asks for the passphrase only if the key is sealed. */
    static ClientKey secretKey(Path file, Supplier<char[]> passphrase) throws IOException {
        return InputFile.read(file, "a secret key (secret.key)", "fhe keygen", bytes -> open(bytes, file, passphrase));
    }

    static EncryptionKey encryptionKey(Path file, Supplier<char[]> passphrase) throws IOException {
        return InputFile.read(
                file,
                "a public or secret key (public.key or secret.key)",
                "fhe keygen",
                bytes -> new String(bytes, 0, Math.min(bytes.length, PUBLIC_KEY_KIND.length()), US_ASCII)
                                .equals(PUBLIC_KEY_KIND)
                        ? FhePublicKey.decode(bytes)
                        : open(bytes, file, passphrase));
    }

    static EvaluationKey evaluationKey(Path file) throws IOException {
        return InputFile.read(file, "an evaluation key (eval.key)", "fhe keygen", MAX_BYTES, bytes -> {
            if (SEAL.file().isKindOf(bytes)) {
                throw new VeilsearchException(
                        "This is a secret key, which should stay with its owner; use the evaluation key");
            }
            return EvaluationKey.decode(bytes);
        });
    }

    static List<EncryptedInteger> values(Path file) throws IOException {
        return InputFile.read(file, "an encrypted integer", "fhe encrypt", MAX_BYTES, EncryptedInteger::decodeAll);
    }

    static ClientKey open(byte[] bytes, Path file, Supplier<char[]> passphrase) {
        return ClientKey.decode(
                SEAL.file().isKindOf(bytes)
                        ? SEAL.open(
                                bytes,
                                passphrase.get(),
                                in -> SecretBytes.copyOf(in.bytes()),
                                "The passphrase does not open the secret key " + file
                                        + "; give the one that it was made with")
                        : SecretBytes.copyOf(bytes));
    }
}
