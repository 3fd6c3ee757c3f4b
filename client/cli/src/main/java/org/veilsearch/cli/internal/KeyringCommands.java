package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Kms;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that work on the keyring, and need no service. */
final class KeyringCommands {
    private KeyringCommands() {}

    @Command(name = "keygen", description = "Make the keyring, and print its recovery code.")
    static final class Keygen extends Subcommand {
        @Option(
                names = "--recover",
                description = "Make it from a recovery code, which is asked for or read from standard input.")
        boolean recover;

        @Override
        void run() throws IOException {
            Path file = home().keyringFile();
            if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                throw new VeilsearchException("There is already a keyring at " + file
                        + ", and its collections need it; use it, or move it away first");
            }
            if (recover) {
                save(this, Keyring.recover(readCode().toCharArray()));
            } else {
                generate(this);
            }
        }

        private String readCode() throws IOException {
            return terminal().isInteractive() && Boolean.getBoolean("veilsearch.tty.in")
                    ? terminal().ask("Recovery code: ", true)
                    : TextInput.decode(terminal().in().readNBytes(1 << 16), "standard input");
        }
    }

    @Command(
            name = "passphrase",
            description = "Change the keyring's passphrase. Scripts set VEILSEARCH_NEW_PASSPHRASE.")
    static final class Passphrase extends Subcommand {

        @Option(
                names = "--kms",
                paramLabel = "URI",
                description = "Seal it under this key instead: aws-kms://ARN or vault://MOUNT/KEY.")
        @Nullable
        String uri;

        @Override
        void run() {
            Home home = home();
            home.requireKeyring();
            Path file = home.keyringFile();
            Kms next = uri == null ? null : home.kms(uri);
            Optional<Kms> current = home.kmsThatSeals(file);
            if (next == null) {
                current.ifPresentOrElse(
                        kms -> Keyring.reseal(file, kms, home.newPassphrase(Home.NEW_PASSPHRASE)),
                        () -> Keyring.changePassphrase(
                                file, currentPassphrase(), home.newPassphrase(Home.NEW_PASSPHRASE)));
                print(
                        "Changed the passphrase. The recovery code stays, and older copies of the keyring open as before.");
            } else {
                current.ifPresentOrElse(
                        kms -> Keyring.reseal(file, kms, next), () -> Keyring.reseal(file, currentPassphrase(), next));
                print("Sealed the keyring under " + next.uri()
                        + "; set VEILSEARCH_KMS to that. The recovery code stays,"
                        + " and older copies of the keyring open as before.");
            }
        }

        /** It is checked at once, before a new one is asked for. */
        private char[] currentPassphrase() {
            char[] current =
                    home().passphrase(Home.PASSPHRASE, "Current passphrase: ").toCharArray();
            Keyring.open(home().keyringFile(), current);
            return current;
        }
    }

    @Command(
            name = "identity",
            description =
                    "Write the public key with which others share collections with you. It makes a keyring if there is none.")
    static final class ShowIdentity extends Subcommand {
        @Option(
                names = {"-o", "--output"},
                paramLabel = "FILE",
                description = "Where to write it. Without this, only its fingerprint is shown.")
        @Nullable
        Path output;

        @Override
        void run() throws IOException {
            boolean toFile = output != null && !output.toString().equals("-");
            Identity identity =
                    Identity.of(toFile && Files.notExists(home().keyringFile()) ? generate(this) : keyring());
            if (output == null) {
                print(identity.fingerprint());
            } else {
                OutputFile.write(this, output, out -> out.write(identity.encodeAsText()));
                note("Give the identity to the owner, and compare its fingerprint by phone or in person: "
                        + identity.fingerprint());
            }
        }
    }

    private static Keyring generate(Subcommand command) {
        Keyring keyring = Keyring.generate();
        save(command, keyring);
        command.note(
                "Write down this recovery code. It opens your collections if the keyring or its passphrase is lost, and nothing else can.");
        command.print(new String(keyring.recoveryCode()));
        command.terminal().flush();
        return keyring;
    }

    private static void save(Subcommand command, Keyring keyring) {
        Home home = command.home();
        home.saveKeyring(keyring, home.keyringFile(), Home.PASSPHRASE);
        command.note("The keyring is " + home.keyringFile() + ".");
    }
}
