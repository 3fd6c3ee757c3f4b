package org.veilsearch.sdk.internal.keyring;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** The master key on disk, sealed under Argon2id of a passphrase. */
public final class KeyringFile {
    private static final PassphraseSeal SEAL =
            new PassphraseSeal(new Format("KEYR", 1, "keyring"), new SealedFormat("KEYM", "keyring", 0));
    private static final int MAX_FILE_BYTES = 4096;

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
        return SEAL.seal(passphrase, out -> out.raw(master.expose()));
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
        return SEAL.withWayOut("use an intact copy of " + file + ", or its recovery code")
                .open(
                        bytes,
                        passphrase,
                        content -> SecretBytes.copyOf(content.raw(Primitives.KEY_BYTES)),
                        "The passphrase does not open the keyring " + file + "; try again, or use the recovery code");
    }
}
