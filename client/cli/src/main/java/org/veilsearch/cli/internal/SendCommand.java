package org.veilsearch.cli.internal;

import static java.util.Objects.requireNonNullElse;
import static org.apache.commons.collections4.IterableUtils.transformedIterable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.ingest.Selection;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.internal.spool.Spool;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "send", description = "Send files to someone's inbox. It needs no keyring.")
@SuppressWarnings("NullAway.Init")
final class SendCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The invitation.")
    Path file;

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files and folders, or - for standard input.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--keyword", paramLabel = "W", description = "A word that finds each of these documents.")
    List<String> keywords = new ArrayList<>();

    @Option(names = "--name", paramLabel = "N", description = "Names what comes from standard input (message.txt).")
    @Nullable
    String name;

    @Option(names = "--anonymous", description = "Leave out the files' names and times, and keep no note of sending.")
    boolean anonymous;

    @Override
    void run() throws IOException {
        boolean fromInput = paths.contains(Path.of("-"));
        if (fromInput ? paths.size() > 1 : name != null) {
            throw wrongUsage("Give - alone to send standard input; --name is only for that");
        }
        Invitation invitation = InputFile.read(
                        file, "an invitation", "invite", bytes -> Invitation.decode(SecretBytes.copyOf(bytes)))
                .withConnection(connection())
                .withStateFolder(home().folder())
                .withAnonymity(anonymous);
        if (!fromInput) {
            send(
                    invitation,
                    new FileAdder(
                            terminal(),
                            "Sending",
                            paths,
                            Selection.all().withoutHidden().withoutOwnFolder(home().folder())));
            return;
        }
        try (Spool input = new Spool(terminal().in())) {
            if (input.open().read() < 0) {
                throw new VeilsearchException("Standard input is empty, so nothing was sent; pipe a document into it");
            }
            send(
                    invitation,
                    new FileAdder(terminal(), "Sending", requireNonNullElse(name, "message.txt"), input::open));
        }
    }

    private void send(Invitation invitation, FileAdder files) {
        if (anonymous) {
            note(
                    "note: Names and times are left out. You can still be identified by the invitation, if only you have it;"
                            + " by what the files hold, such as a document's author, a photo's place or a mail's header;"
                            + " by their size and when you send; and by your network address, which the service and the network see.");
        }
        note("Sending to '%s' at %s, whose fingerprint is %s"
                .formatted(invitation.inboxName(), invitation.address(), invitation.fingerprint()));
        files.run(
                AddOptions.defaults(),
                (documents, options) ->
                        invitation.sendAll(transformedIterable(documents, this::withKeywords), options));
    }

    private Document withKeywords(Document document) {
        Document.Builder builder = document.toBuilder();
        keywords.forEach(builder::keyword);
        return builder.build();
    }
}
