package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.output.ProxyOutputStream;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.NoSuchDocumentException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "get", description = "Fetch a document's original bytes.")
@SuppressWarnings("NullAway.Init")
final class GetCommand extends CollectionCommand {
    @Parameters(index = "1", paramLabel = "DOC", description = "Its id or name, or an earlier version's id.")
    String document;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write it here, and not to standard output.")
    Path output = Path.of("-");

    @Override
    void run() throws IOException {
        DocumentCollection collection = open();
        DocumentInfo found = findOrVersion(collection);
        if (output.toString().equals("-")) {
            collection.get(found.id(), terminal().out());
            return;
        }
        OutputFile.write(this, output, out -> {
            try (Progress progress = Progress.ofBytes(terminal(), "Fetching")) {
                progress.progress(0, found.size());
                collection.get(found.id(), new ProxyOutputStream(out) {
                    private long written;

                    @Override
                    protected void afterWrite(int bytes) {
                        written += bytes;
                        progress.progress(written, found.size());
                    }
                });
            }
        });
    }

    private DocumentInfo findOrVersion(DocumentCollection collection) {
        try {
            return collection.find(document);
        } catch (NoSuchDocumentException e) {
            return collection.findVersion(document).orElseThrow(() -> e).document();
        }
    }
}
