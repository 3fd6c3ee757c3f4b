package org.veilsearch.cli.internal;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "get", description = "Fetch a document's original bytes.")
@SuppressWarnings("NullAway.Init")
final class GetCommand extends CollectionCommand {
    @Parameters(index = "1", paramLabel = "DOC", description = "Its id or name.")
    String document;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write it here, and not to standard output.")
    Path output = Path.of("-");

    @Override
    int run() throws IOException {
        DocumentCollection collection = open();
        DocumentInfo found = collection.find(document);
        if (output.toString().equals("-")) {
            collection.get(found.id(), terminal().out());
            return RootCommand.DONE;
        }
        OutputFile.write(this, output, out -> {
            try (Progress progress = new Progress(terminal(), "Fetching", found.size())) {
                collection.get(found.id(), new FilterOutputStream(out) {
                    @Override
                    public void write(byte[] bytes, int offset, int length) throws IOException {
                        out.write(bytes, offset, length);
                        progress.advance(length);
                    }
                });
            }
        });
        return RootCommand.DONE;
    }
}
