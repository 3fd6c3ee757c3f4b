package org.veilsearch.cli.internal;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ServiceException;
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
    int run() {
        if (name != null) {
            listDocuments(open(name).list());
        } else if (unindexed) {
            throw wrongUsage("--unindexed needs a collection's NAME");
        } else {
            List<String> shared = home().grants().names();
            shared.forEach(this::printShared);
            if (shared.isEmpty() || home().hasToken()) {
                client().list().stream()
                        .filter(own -> !shared.contains(own.name()))
                        .forEach(own -> print(own.name(), own, false));
            }
        }
        return RootCommand.DONE;
    }

    private void listDocuments(SearchResult all) {
        HitPrinter printer = new HitPrinter(terminal());
        for (Hit hit : all.hits()) {
            Optional<String> problem = hit.document().textProblem();
            if (unindexed && problem.isEmpty()) {
                continue;
            }
            if (json) {
                printer.printJson(HitPrinter.toJson(hit));
            } else if (unindexed) {
                terminal()
                        .print(Terminal.safe(
                                hit.document().id() + "  " + hit.document().name() + "  " + problem.get()));
            } else {
                printer.print(hit);
            }
        }
        printer.warnOfSetAside(all);
    }

    private void printShared(String alias) {
        try {
            client(home().grants().find(alias).orElseThrow()).list().forEach(each -> print(alias, each, true));
        } catch (ServiceException | DamagedDataException | WrongKeyException e) {
            terminal().note("warning: " + alias + ": " + e.getMessage());
        }
    }

    private void print(String shownName, CollectionInfo collection, boolean shared) {
        if (json) {
            new HitPrinter(terminal())
                    .printJson(new Line(shownName, collection.scheme(), collection.documents(), shared));
        } else {
            terminal()
                    .print(Terminal.safe(shownName + "  " + collection.scheme() + "  "
                            + Terminal.count(collection.documents(), "document")
                            + (shared ? "  (shared with you)" : "")));
        }
    }

    record Line(String name, String scheme, long documents, boolean shared) {}
}
