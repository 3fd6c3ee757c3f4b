package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Veilsearch;
import picocli.CommandLine.Command;

@Command(
        name = "replace-keyring",
        description =
                "For a leaked keyring or recovery code: move all your collections under a new keyring. Run it again to go on.")
final class ReplaceKeyringCommand extends Subcommand {
    private static final String NEW_PASSPHRASE = "VEILSEARCH_NEW_PASSPHRASE";

    @Override
    void run() throws IOException {
        Veilsearch client = library().client();
        // With any other token than the admin's, the list would lack collections, and they would stay behind.
        admin().suspended();
        List<String> names = client.list().stream()
                .map(CollectionInfo::name)
                .filter(name -> !UnfinishedCopy.isNamed(name) && isUnderOldKey(client, name))
                .toList();
        Path next = home().nextKeyringFile();
        if (names.isEmpty() && Files.notExists(next)) {
            throw new VeilsearchException(
                    "The service has no collection of this keyring; move the keyring away, and run `veilsearch keygen`");
        }
        confirm("This copies " + Terminal.count(names.size(), "collection")
                + " under new keys, gives their documents new ids, and ends their tokens, invitations and grants");

        Keyring renewed = nextKeyring(next);
        for (String name : names) {
            Report moved = Progress.counting(
                    terminal(), "Moving " + name, listener -> client.changeMasterKey(name, renewed, listener));
            note("Moved '" + name + "', with " + Terminal.count(moved.documents(), "document"));
        }
        Path retired = retire(home().keyringFile(), next);
        note(
                "The new keyring is in place. Copy it to your other devices, and issue tokens, invitations and grants again."
                        + " The old one is " + retired + ", which older backups need.");
    }

    private static boolean isUnderOldKey(Veilsearch client, String name) {
        try {
            client.open(name);
            return true;
        } catch (WrongKeyException e) {
            return false;
        }
    }

    /** The keyring is saved, and its code shown, before anything depends on it. */
    private Keyring nextKeyring(Path file) {
        Keyring renewed;
        if (Files.exists(file)) {
            renewed = home().openKeyring(file, NEW_PASSPHRASE, "Passphrase of the new keyring: ");
        } else {
            renewed = Keyring.generate();
            home().saveKeyring(renewed, file, NEW_PASSPHRASE);
        }
        note("Write down the new keyring's recovery code. The old code will open only older backups.");
        print(new String(renewed.recoveryCode()));
        terminal().flush();
        return renewed;
    }

    private Path retire(Path current, Path next) throws IOException {
        Path retired = current.resolveSibling(
                "keyring.until-" + Instant.now().toString().replace(":", ""));
        DurableFiles.create(retired, out -> Files.copy(current, out));
        forgetGrantsState();
        DurableFiles.replace(current.toRealPath(), out -> Files.copy(next, out));
        Files.delete(next);
        return retired;
    }

    /** The notes on collections that others shared are sealed under the old key, and would be in the way of their new grants. */
    private void forgetGrantsState() throws IOException {
        Path marks = home().folder().resolve("marks");
        if (Files.isDirectory(marks)) {
            try (DirectoryStream<Path> ofGrants = Files.newDirectoryStream(marks, "?".repeat(2 * Ids.BYTES) + "-*")) {
                for (Path file : ofGrants) {
                    Files.delete(file);
                }
            }
        }
    }
}
