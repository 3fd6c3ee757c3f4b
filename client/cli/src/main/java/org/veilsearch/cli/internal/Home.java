package org.veilsearch.cli.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.springframework.util.unit.DataSize;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Kms;
import org.veilsearch.sdk.internal.keyring.KeyringFile;

/** The user's folder and variables: where the keyring, the grants and the cache are, and what opens the keyring. */
final class Home {
    static final String PASSPHRASE = "VEILSEARCH_PASSPHRASE";
    static final String NEW_PASSPHRASE = "VEILSEARCH_NEW_PASSPHRASE";

    private final Terminal terminal;

    Home(Terminal terminal) {
        this.terminal = terminal;
    }

    Path folder() {
        return terminal.variable("VEILSEARCH_HOME")
                .map(Path::of)
                .orElseGet(() ->
                        Path.of(terminal.variable("HOME").orElse(System.getProperty("user.home")), ".veilsearch"));
    }

    /** The bound of the sealed cache, if the user has set one. */
    Optional<Long> cacheBytes() {
        return terminal.variable("VEILSEARCH_CACHE_SIZE").map(size -> {
            String problem = "VEILSEARCH_CACHE_SIZE is '" + size
                    + "'; set it to a whole number above 0 with a unit, such as 500MB or 20GB";
            try {
                return Optional.of(DataSize.parse(size.toUpperCase(Locale.ROOT)).toBytes())
                        .filter(bytes -> bytes > 0)
                        .orElseThrow(() -> new VeilsearchException(problem));
            } catch (IllegalArgumentException e) {
                throw new VeilsearchException(problem, e);
            }
        });
    }

    Path keyringFile() {
        return folder().resolve("keyring");
    }

    /** The keyring to which an unfinished {@code replace-keyring} is moving the collections. */
    Path nextKeyringFile() {
        return folder().resolve("keyring.next");
    }

    void requireKeyring() {
        if (Files.notExists(keyringFile())) {
            throw new VeilsearchException("There is no keyring at " + keyringFile()
                    + "; run `veilsearch keygen`, or `veilsearch keygen --recover` if you have a recovery code");
        }
    }

    Keyring openKeyring() {
        return openKeyring(keyringFile(), PASSPHRASE, "Passphrase: ");
    }

    /** Opens a keyring by what seals it: the KMS key, or the passphrase that is in a variable or is asked for. */
    Keyring openKeyring(Path file, String variable, String question) {
        return kmsThatSeals(file)
                .map(kms -> Keyring.open(file, kms))
                .orElseGet(
                        () -> Keyring.open(file, passphrase(variable, question).toCharArray()));
    }

    /** Seals a new keyring under the KMS key if one is set, and otherwise under a passphrase. */
    void saveKeyring(Keyring keyring, Path file, String variable) {
        kms().ifPresentOrElse(kms -> keyring.save(file, kms), () -> keyring.save(file, newPassphrase(variable)));
    }

    /** Empty if a passphrase seals the keyring. The user names the key, since whoever wrote the file could name their own. */
    Optional<Kms> kmsThatSeals(Path file) {
        return KeyringFile.wrapped(file)
                .map(wrapped -> kms().orElseThrow(() -> new VeilsearchException("The keyring " + file + " says that "
                        + wrapped.kms() + " seals it; if that is your key, set VEILSEARCH_KMS to it")));
    }

    Kms kms(String uri) {
        return Kms.of(uri, name -> terminal.variable(name).orElse(null));
    }

    private Optional<Kms> kms() {
        return terminal.variable("VEILSEARCH_KMS").map(this::kms);
    }

    OwnService service() {
        return new OwnService(terminal, folder());
    }

    AcceptedGrants grants() {
        return new AcceptedGrants(folder().resolve("grants"));
    }

    char[] newPassphrase(String variable) {
        String passphrase = passphrase(variable, "New passphrase: ");
        if (!passphrase.equals(passphrase(variable, "The same again: "))) {
            throw new VeilsearchException("The two passphrases differ, and nothing was changed; try again");
        }
        return passphrase.toCharArray();
    }

    String passphrase(String variable, String question) {
        return terminal.variable(variable).orElseGet(() -> {
            if (!terminal.isInteractive()) {
                throw new VeilsearchException(
                        "The keyring needs a passphrase, and there is no terminal to ask on; set " + variable);
            }
            return terminal.ask(question, true);
        });
    }
}
