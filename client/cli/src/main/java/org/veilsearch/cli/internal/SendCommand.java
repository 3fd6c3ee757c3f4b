package org.veilsearch.cli.internal;

import static org.apache.commons.collections4.IterableUtils.transformedIterable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.ingest.Selection;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "send", description = "Send files to someone's inbox. It needs no keyring.")
@SuppressWarnings("NullAway.Init")
final class SendCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The invitation.")
    Path file;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--keyword", paramLabel = "W", description = "A word that finds each of these documents.")
    List<String> keywords = new ArrayList<>();

    @Override
    void run() throws IOException {
        Invitation invitation = InputFile.read(
                        file, "an invitation", "invite", bytes -> Invitation.decode(SecretBytes.copyOf(bytes)))
                .withConnection(connection());
        FileAdder files = new FileAdder(
                terminal(), "Sending", paths, Selection.all().withoutHidden().withoutOwnFolder(home().folder()));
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
