package org.veilsearch.sdk;

import java.nio.file.Path;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.keyring.KeyringFile;
import org.veilsearch.sdk.internal.keyring.RecoveryCode;

/**
 * The one secret from which an owner reaches all their collections. Its file with the passphrase, or its recovery code,
 * is enough. If both are lost, nobody can read the collections again.
 */
public final class Keyring implements MasterKey {
    private final SecretBytes master;

    private Keyring(SecretBytes master) {
        this.master = master;
    }

    /** A new keyring, so far only in memory. */
    public static Keyring generate() {
        return new Keyring(SecretBytes.random(Primitives.KEY_BYTES));
    }

    /** Reads a saved keyring. A wrong passphrase is a {@link org.veilsearch.core.WrongKeyException}. */
    public static Keyring open(Path file, char[] passphrase) {
        return new Keyring(KeyringFile.read(file, passphrase));
    }

    /** The keyring of a {@link #recoveryCode}. Case, spaces and hyphens do not matter. */
    public static Keyring recover(char[] recoveryCode) {
        return new Keyring(RecoveryCode.parse(recoveryCode));
    }

    /** Writes a new file that only its owner can read, sealed under the passphrase. It never overwrites one. */
    public void save(Path file, char[] passphrase) {
        KeyringFile.create(file, passphrase, master);
    }

    /** The whole secret, to write down. It needs no passphrase, so keep it as safe as the documents. */
    public char[] recoveryCode() {
        return RecoveryCode.format(master);
    }

    /** Seals a saved keyring under a new passphrase. Its recovery code stays, and old copies keep the old passphrase. */
    public static void changePassphrase(Path file, char[] current, char[] next) {
        KeyringFile.changePassphrase(file, current, next);
    }

    @Override
    public SecretBytes load() {
        return master;
    }

    static SecretBytes checked(MasterKey source) {
        SecretBytes master = source.load();
        if (master.length() != Primitives.KEY_BYTES) {
            throw new WrongKeyException(
                    "The master key has " + master.length() + " bytes; give " + Primitives.KEY_BYTES + " random ones");
        }
        return master;
    }
}
