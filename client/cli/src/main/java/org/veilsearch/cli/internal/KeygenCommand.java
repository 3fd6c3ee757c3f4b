package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Keyring;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "keygen", description = "Make the keyring, and print its recovery code.")
final class KeygenCommand extends Subcommand {
    @Option(
            names = "--recover",
            description = "Make it from a recovery code, which is asked for or read from standard input.")
    boolean recover;

    @Override
    int run() throws IOException {
        Path file = home().keyringFile();
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new VeilsearchException("There is already a keyring at " + file
                    + ", and its collections need it; use it, or move it away first");
        }
        Keyring keyring = recover ? Keyring.recover(readCode().toCharArray()) : Keyring.generate();
        String passphrase = home().passphrase("New passphrase: ");
        if (!passphrase.equals(home().passphrase("The same again: "))) {
            throw new VeilsearchException("The two passphrases differ, and no keyring was made; try again");
        }
        keyring.save(file, passphrase.toCharArray());
        terminal().note("The keyring is " + file + ".");
        if (!recover) {
            terminal()
                    .note(
                            "Write down this recovery code. It opens your collections if the keyring or its passphrase is lost, and nothing else can.");
            terminal().print(new String(keyring.recoveryCode()));
        }
        return RootCommand.DONE;
    }

    private String readCode() throws IOException {
        return terminal().isInteractive() && Boolean.getBoolean("veilsearch.tty.in")
                ? terminal().ask("Recovery code: ", true)
                : new String(terminal().in().readNBytes(1024), UTF_8);
    }
}
