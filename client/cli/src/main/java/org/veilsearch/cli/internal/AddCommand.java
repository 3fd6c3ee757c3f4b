package org.veilsearch.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.veilsearch.sdk.DocumentCollection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "add", description = "Encrypt and store files, folders and mailboxes. What is unchanged is skipped.")
final class AddCommand extends CollectionCommand {
    @Parameters(index = "1..*", arity = "1..*", paramLabel = "PATH")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--replace", description = "Replace a document of the same name, even one from another path.")
    boolean replace;

    @Override
    void run() {
        FileAdder files = new FileAdder(terminal(), "Adding", paths);
        DocumentCollection collection = open();
        files.run((documents, options) -> collection.addAll(documents, options.withReplaceByName(replace)));
    }
}
