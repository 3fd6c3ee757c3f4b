package org.veilsearch.cli.internal;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.GrantInfo;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ShareOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** An owner's commands for grants and epochs. */
@SuppressWarnings("NullAway.Init")
final class ShareCommands {
    private ShareCommands() {}

    @Command(name = "share", description = "Let someone search and read a collection that was created --shareable.")
    static final class Share extends CollectionCommand {
        @Option(
                names = "--with",
                required = true,
                paramLabel = "IDENTITY",
                description = "The file that their `veilsearch identity` made.")
        Path identityFile;

        @Option(
                names = "--keyword",
                paramLabel = "W",
                description = "In a peks inbox, share the documents that have this keyword.")
        List<String> keywords = new ArrayList<>();

        @Option(names = "--label", paramLabel = "L", description = "Names the recipient in your list of grants.")
        String label = "";

        @Option(
                names = "--address",
                paramLabel = "URL",
                description = "The service's address as the recipient reaches it.")
        @Nullable
        URI address;

        @Option(
                names = {"-o", "--output"},
                required = true,
                paramLabel = "FILE",
                description = "Where to write the grant.")
        Path output;

        @Override
        void run() throws IOException {
            Identity recipient = readIdentity(identityFile);
            DocumentCollection collection = open();
            AccessControl access = collection.access();
            ShareOptions options =
                    ShareOptions.defaults().withKeywords(keywords).withLabel(label);
            note("This exposes " + Terminal.count(access.countShared(options), "document")
                    + (keywords.isEmpty() ? ", and all later ones." : ", and every later one with such a keyword."));
            if (keywords.isEmpty()) {
                warn("A recipient is entitled to the whole collection, and can compute this epoch's capsule secret."
                        + " Only `veilsearch revoke`, which starts a new epoch, shuts them out of later documents.");
            } else if (access.needsUpgrade()) {
                warn(
                        "This inbox has the first format, so a recipient who gets the service's catalog or a backup can open all of it."
                                + " Run `veilsearch upgrade " + name
                                + "` first, and keys will hold them to their keywords.");
            }
            note("The recipient's fingerprint is " + recipient.fingerprint()
                    + ". Compare it with theirs, by phone or in person.");
            if (access.grants().stream().anyMatch(grant -> grant.recipient().equals(recipient.fingerprint()))) {
                warn("Their earlier grant stays valid. To narrow what they can read, revoke first.");
            }
            confirmOnTerminal("This lets them read '" + name + "'");
            OutputFile.write(this, output, out -> {
                Grant grant = Progress.during(
                        terminal(),
                        "Sharing",
                        () -> access.share(recipient, address == null ? options : options.withAddress(address)));
                out.write(grant.encodeAsText());
                note("Give them the grant. Their `veilsearch accept` must show the fingerprint " + grant.fingerprint()
                        + ".");
                noteIfLocal(grant.address());
            });
        }
    }

    @Command(name = "grants", description = "List who a collection is shared with.")
    static final class ListGrants extends CollectionCommand {
        @Option(names = "--json", description = "Print one line of JSON for each.")
        boolean json;

        @Override
        void run() {
            for (GrantInfo grant : open().access().grants()) {
                String created = grant.createdAt().toString();
                Line line = new Line(grant.recipient(), grant.label(), grant.keywords(), created);
                if (json) {
                    terminal().printJson(line);
                } else {
                    print(line.forPeople());
                }
            }
        }

        record Line(String recipient, String label, List<String> keywords, String createdAt) {
            String forPeople() {
                String scope = keywords.isEmpty() ? "everything" : String.join(", ", keywords);
                return recipient.isEmpty()
                        ? Terminal.columns(createdAt, "(damaged; `veilsearch rotate` ends it)")
                        : Terminal.columns(createdAt, recipient, scope, label);
            }
        }
    }

    @Command(name = "revoke", description = "End someone's grants at once, and rotate.")
    static final class Revoke extends CollectionCommand {
        @Option(
                names = "--with",
                required = true,
                paramLabel = "IDENTITY",
                description = "Their identity's file, or its fingerprint.")
        String identity;

        @Override
        void run() throws IOException {
            String recipient = identity.matches("[0-9a-f]{4}(-[0-9a-f]{4}){7}")
                    ? identity
                    : readIdentity(Path.of(identity)).fingerprint();
            AccessControl access = open().access();
            confirmOnTerminal("This ends every grant of '" + name + "' to " + recipient);
            Report report = Progress.during(terminal(), "Revoking", () -> access.revoke(recipient));
            print("Revoked " + recipient + ". They keep whatever they have already read.");
            printRotation(this, access, report);
        }
    }

    @Command(
            name = "rotate",
            description =
                    "Start a new epoch with unrelated keys. It also does what an interrupted rotation left undone.")
    static final class Rotate extends CollectionCommand {
        @Override
        void run() {
            AccessControl access = open().access();
            printRotation(this, access, Progress.counting(terminal(), "Rotating", access::rotate));
        }
    }

    /** The rotation is whole even if some document could not be given a capsule, so those are warnings. */
    private static void printRotation(CollectionCommand command, AccessControl access, Report report) {
        report.problems().forEach(command::warn);
        command.print("Rotated '" + command.name + "' to epoch " + access.epoch()
                + (report.documents() == 0
                        ? ""
                        : ", and renewed the sharing of " + Terminal.count(report.documents(), "document")));
    }

    private static Identity readIdentity(Path file) throws IOException {
        return InputFile.read(file, "an identity", "identity", Identity::decode);
    }
}
