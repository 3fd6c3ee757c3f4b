package org.veilsearch.sdk;

import java.nio.file.Path;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.keyring.KeyringFile;
import org.veilsearch.sdk.internal.keyring.RecoveryCode;
import org.veilsearch.sdk.internal.keyring.WrappedMaster;

/**
 * The one secret from which an owner reaches all their collections. Its file with the passphrase or the {@link Kms}
 * key, or its recovery code, is enough. If both are lost, nobody can read the collections again.
 */
public final class Keyring implements MasterKey {
    /** The owner of a keyring that is no tenant's, as a key management service sees it. */
    private static final String OWNER = "keyring";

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
        return new Keyring(KeyringFile.open(file, passphrase));
    }

    /** Reads a keyring that this key sealed, with one request to its service. */
    public static Keyring open(Path file, Kms kms) {
        WrappedMaster sealed = KeyringFile.wrapped(file)
                .orElseThrow(() -> new WrongKeyException("A passphrase seals the keyring " + file
                        + "; open it with that, or run `veilsearch passphrase --kms` to seal it under " + kms.uri()));
        return unwrap(sealed, kms, OWNER);
    }

    /** The keyring of a {@link #recoveryCode}. Case, spaces and hyphens do not matter. */
    public static Keyring recover(char[] recoveryCode) {
        return new Keyring(RecoveryCode.parse(recoveryCode));
    }

    /** Writes a new file that only its owner can read, sealed under the passphrase. It never overwrites one. */
    public void save(Path file, char[] passphrase) {
        KeyringFile.create(file, KeyringFile.seal(passphrase, master));
    }

    /** As {@link #save(Path, char[])}, sealed under a key of a key management service. */
    public void save(Path file, Kms kms) {
        KeyringFile.create(file, wrap(kms, OWNER));
    }

    /** The whole secret, to write down. It needs no passphrase, so keep it as safe as the documents. */
    public char[] recoveryCode() {
        return RecoveryCode.format(master);
    }

    /** Seals a saved keyring under a new passphrase. Its recovery code stays, and old copies keep the old passphrase. */
    public static void changePassphrase(Path file, char[] current, char[] next) {
        KeyringFile.replace(file, KeyringFile.seal(next, open(file, current).master));
    }

    /** Seals a saved keyring under a KMS key in place of its passphrase, which old copies keep. */
    public static void reseal(Path file, char[] current, Kms next) {
        KeyringFile.replace(file, open(file, current).wrap(next, OWNER));
    }

    /** Seals a saved keyring under another KMS key, or under the newest version of the same one. */
    public static void reseal(Path file, Kms current, Kms next) {
        KeyringFile.replace(file, open(file, current).wrap(next, OWNER));
    }

    /** Seals a saved keyring under a passphrase in place of its KMS key. */
    public static void reseal(Path file, Kms current, char[] next) {
        KeyringFile.replace(file, KeyringFile.seal(next, open(file, current).master));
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

    /** It also opens the result, since a policy can allow encrypting and forbid decrypting. */
    byte[] wrap(Kms kms, String owner) {
        WrappedMaster sealed = new WrappedMaster(kms.uri(), kms.wrap(master, owner));
        if (!unwrap(sealed, kms, owner).master.equals(master)) {
            throw new WrongKeyException(
                    kms.uri() + " does not give back what it sealed, so nothing was saved; use another key");
        }
        return sealed.encode();
    }

    static Keyring unwrap(WrappedMaster sealed, Kms kms, String owner) {
        try {
            return new Keyring(checked(() -> kms.unwrap(sealed.wrapped(), owner)));
        } catch (WrongKeyException e) {
            throw sealed.kms().equals(kms.uri())
                    ? e
                    : new WrongKeyException("The keyring was sealed under " + sealed.kms() + ", and " + kms.uri()
                            + " does not open it; use the key that sealed it");
        }
    }
}
