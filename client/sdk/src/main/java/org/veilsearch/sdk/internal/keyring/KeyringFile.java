package org.veilsearch.sdk.internal.keyring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** The master key on disk, sealed under Argon2id of a passphrase. */
public final class KeyringFile {
    private static final Format FORMAT = new Format("KEYR", 1, "keyring");
    private static final SealedFormat MASTER = new SealedFormat("KEYM", "keyring", 0);
    private static final int SALT_BYTES = 16;
    private static final int MAX_FILE_BYTES = 4096;

    // The second recommended setting of RFC 9106. Another needs a new version, so that no file can ask for any cost.
    private static final int MEMORY_KIB = 64 << 10;
    private static final int PASSES = 3;
    private static final int LANES = 4;

    private KeyringFile() {}

    /** The file is replaced in one step, and only by one with the same master key. */
    public static void changePassphrase(Path file, char[] current, char[] next) {
        byte[] bytes = seal(next, read(file, current));
        try {
            DurableFiles.replace(file.toRealPath(), out -> out.write(bytes));
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The keyring cannot be written, and keeps its passphrase: " + DurableFiles.reason(e)
                            + "; make its folder writable",
                    e);
        }
    }

    private static byte[] seal(char[] passphrase, SecretBytes master) {
        if (passphrase.length == 0) {
            throw new VeilsearchException("The passphrase is empty; give one that is hard to guess");
        }
        byte[] salt = SecretBytes.random(SALT_BYTES).expose();
        byte[] sealed = MASTER.seal(stretch(passphrase, salt), "", out -> out.raw(master.expose()));
        return FORMAT.encoder()
                .i32(MEMORY_KIB)
                .i32(PASSES)
                .raw(salt)
                .bytes(sealed)
                .finishWithChecksum();
    }

    public static void create(Path file, char[] passphrase, SecretBytes master) {
        byte[] bytes = seal(passphrase, master);
        try {
            DurableFiles.createPrivateFolder(
                    requireNonNull(file.toAbsolutePath().getParent()));
            DurableFiles.create(file, out -> out.write(bytes));
        } catch (IOException e) {
            throw new VeilsearchException(
                    Files.exists(file)
                            ? "There is already a keyring at " + file
                                    + ", and its collections need it; use it, or move it away first"
                            : "The keyring cannot be written: " + DurableFiles.reason(e) + "; choose another place",
                    e);
        }
    }

    public static SecretBytes read(Path file, char[] passphrase) {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(MAX_FILE_BYTES);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The keyring cannot be read: " + DurableFiles.reason(e) + "; restore it, or use its recovery code",
                    e);
        }
        String wayOut = "use an intact copy of " + file + ", or its recovery code";
        return FORMAT.withWayOut(wayOut).decodeWithChecksum(bytes, in -> {
            in.i32(MEMORY_KIB, MEMORY_KIB);
            in.i32(PASSES, PASSES);
            byte[] salt = in.raw(SALT_BYTES);
            byte[] sealed = in.bytes();
            return new SealedFormat(MASTER.format().withWayOut(wayOut), 0)
                    .open(
                            stretch(passphrase, salt),
                            "",
                            sealed,
                            content -> SecretBytes.copyOf(content.raw(Primitives.KEY_BYTES)),
                            () -> new WrongKeyException("The passphrase does not open the keyring " + file
                                    + "; try again, or use the recovery code"));
        });
    }

    /** The passphrase is normalised, because systems differ in how they send the same accented letter. */
    private static SecretBytes stretch(char[] passphrase, byte[] salt) {
        CharBuffer typed = CharBuffer.wrap(passphrase);
        if (typed.codePoints().anyMatch(each -> each == '\uFFFD' || Character.getType(each) == Character.SURROGATE)) {
            throw new VeilsearchException(
                    "The passphrase has characters that were not understood, and would be lost; use a UTF-8 locale, as with LC_ALL=C.UTF-8");
        }
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withSalt(salt)
                .withMemoryAsKB(MEMORY_KIB)
                .withIterations(PASSES)
                .withParallelism(LANES)
                .build());
        byte[] key = new byte[Primitives.KEY_BYTES];
        argon2.generateBytes(Normalizer.normalize(typed, Normalizer.Form.NFC).getBytes(UTF_8), key);
        return SecretBytes.copyOf(key);
    }
}
