package org.veilsearch.sdk.internal.keyring;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** The master key on disk, sealed under Argon2id of a passphrase or as a {@link WrappedMaster}. */
public final class KeyringFile {
    private static final PassphraseSeal SEAL =
            new PassphraseSeal(new Format("KEYR", 1, "keyring"), new SealedFormat("KEYM", "keyring", 0));
    private static final int MAX_FILE_BYTES = 16 << 10;

    private KeyringFile() {}

    /** The file is replaced in one step. The caller gives one with the same master key. */
    public static void replace(Path file, byte[] bytes) {
        try {
            DurableFiles.replace(file.toRealPath(), out -> out.write(bytes));
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The keyring cannot be written, and stays as it was: " + DurableFiles.reason(e)
                            + "; make its folder writable",
                    e);
        }
    }

    public static byte[] seal(char[] passphrase, SecretBytes master) {
        return SEAL.seal(passphrase, out -> out.raw(master.expose()));
    }

    public static void create(Path file, byte[] bytes) {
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

    private static byte[] read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_FILE_BYTES);
        } catch (IOException e) {
            throw new VeilsearchException(
                    "The keyring cannot be read: " + DurableFiles.reason(e) + "; restore it, or use its recovery code",
                    e);
        }
    }

    /** Empty if a passphrase seals the keyring. */
    public static Optional<WrappedMaster> wrapped(Path file) {
        return WrappedMaster.decode(read(file), wayOut(file));
    }

    private static String wayOut(Path file) {
        return "use an intact copy of " + file + ", or its recovery code";
    }

    public static SecretBytes open(Path file, char[] passphrase) {
        byte[] bytes = read(file);
        WrappedMaster.decode(bytes, wayOut(file)).ifPresent(master -> {
            throw new WrongKeyException(
                    "The keyring " + file + " has no passphrase; open it with the KMS key " + master.kms());
        });
        return SEAL.withWayOut(wayOut(file))
                .open(
                        bytes,
                        passphrase,
                        content -> SecretBytes.copyOf(content.raw(Primitives.KEY_BYTES)),
                        "The passphrase does not open the keyring " + file + "; try again, or use the recovery code");
    }
}
