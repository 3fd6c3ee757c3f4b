package org.veilsearch.cli.internal;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.HitJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "ls", description = "List the collections, or the documents of one.")
final class ListCommand extends Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "NAME")
    @Nullable
    String name;

    @Option(names = "--json", description = "Print one line of JSON for each.")
    boolean json;

    @Option(names = "--unindexed", description = "Only the documents whose text could not be read, with the reasons.")
    boolean unindexed;

    @Override
    void run() {
        if (name != null) {
            listDocuments(library().open(name).list());
        } else if (unindexed) {
            throw wrongUsage("--unindexed needs a collection's NAME");
        } else {
            if (!home().grants().names().isEmpty()) {
                // A wrong passphrase is an error, and not a warning for each grant.
                keyring();
            }
            library().list().forEach(this::printCollection);
        }
    }

    private void listDocuments(SearchResult all) {
        HitPrinter printer = new HitPrinter(terminal());
        for (Hit hit : all.hits()) {
            Optional<String> problem = hit.document().textProblem();
            if (unindexed && problem.isEmpty()) {
                continue;
            }
            if (json) {
                terminal().printJson(HitJson.of(hit));
            } else if (unindexed) {
                print(Terminal.columns(hit.document().id(), hit.document().name(), problem.get()));
            } else {
                printer.print(hit);
            }
        }
        printer.warnOfSetAside(all);
    }

    private void printCollection(Library.Entry collection) {
        if (json) {
            terminal().printJson(collection);
        } else {
            String shared = collection.shared() ? "(shared with you)" : "";
            String documents = Terminal.count(collection.documents(), "document");
            print(Terminal.columns(collection.name(), collection.scheme(), documents, shared));
        }
    }
}
