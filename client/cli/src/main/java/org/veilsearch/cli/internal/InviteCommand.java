package org.veilsearch.cli.internal;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.TokenRole;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "invite",
        description = "Write an invitation with which someone can send to an inbox; or list or cancel invitations.")
final class InviteCommand extends CollectionCommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write the invitation.")
    @Nullable
    Path output;

    @Option(names = "--label", paramLabel = "L", description = "Marks what this sender sends. The service can read it.")
    String label = "";

    @Option(names = "--address", paramLabel = "URL", description = "The service's address as the sender reaches it.")
    @Nullable
    URI address;

    @Option(names = "--list", description = "List the invitations that still work.")
    boolean list;

    @Option(names = "--cancel", paramLabel = "ID", description = "Stop an invitation from sending.")
    @Nullable
    String cancel;

    @Override
    void run() throws IOException {
        requireOne("Give one of -o FILE, --list and --cancel ID", output != null, list, cancel != null);
        DocumentCollection inbox = open();
        if (output != null) {
            OutputFile.write(
                    this, output, out -> out.write(invite(inbox).encodeAsText().expose()));
        } else if (cancel != null) {
            inbox.access().withdrawToken(cancel);
            print("Cancelled the invitation");
        } else {
            inbox.access().tokens().stream()
                    .filter(token -> token.role() == TokenRole.SENDER)
                    .forEach(token -> print(TokenCommand.describe(token)));
        }
    }

    private Invitation invite(DocumentCollection inbox) {
        Invitation invitation =
                address == null ? inbox.access().invite(label) : inbox.access().invite(label, address);
        note("Give the invitation to the sender, and not to the service's operator. Its fingerprint is "
                + invitation.fingerprint() + ".");
        noteIfLocal(invitation.address());
        return invitation;
    }
}
