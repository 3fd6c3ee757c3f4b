package org.veilsearch.cli.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "send", description = "Send files to someone's inbox. It needs no keyring.")
@SuppressWarnings("NullAway.Init")
final class SendCommand extends Subcommand {
    private static final int MAX_INVITATION_BYTES = 16 << 20;

    @Parameters(index = "0", paramLabel = "FILE", description = "The invitation.")
    Path file;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--keyword", paramLabel = "W", description = "A word that finds each of these documents.")
    List<String> keywords = new ArrayList<>();

    @Override
    int run() throws IOException {
        Invitation invitation = readInvitation();
        Adding adding = new Adding(terminal(), paths);
        home().warnIfExposed(invitation.address());
        terminal()
                .note("Sending to '%s' at %s, whose fingerprint is %s"
                        .formatted(invitation.inboxName(), invitation.address(), invitation.fingerprint()));
        return adding.run(
                "Sending",
                (documents, options) -> invitation.sendAll(() -> withKeywords(documents.iterator()), options));
    }

    private Invitation readInvitation() throws IOException {
        if (Files.isDirectory(file)) {
            throw new VeilsearchException(
                    file + " is a folder; give the invitation's file first, and then what to send");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Invitation.decode(SecretBytes.copyOf(in.readNBytes(MAX_INVITATION_BYTES)));
        } catch (DamagedDataException e) {
            throw new DamagedDataException(
                    file
                            + " is not an intact invitation; give first the file that `veilsearch invite` made, or ask for a new one");
        }
    }

    private Iterator<Document> withKeywords(Iterator<Document> documents) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return documents.hasNext();
            }

            @Override
            public Document next() {
                Document.Builder document = documents.next().toBuilder();
                keywords.forEach(document::keyword);
                return document.build();
            }
        };
    }
}
