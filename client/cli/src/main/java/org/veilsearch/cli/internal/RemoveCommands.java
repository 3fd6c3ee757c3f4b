package org.veilsearch.cli.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.http.CollectionApi;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that take something away. */
final class RemoveCommands {
    private RemoveCommands() {}

    @Command(name = "rm", description = "Remove documents: all that are named, or none.")
    static final class Remove extends CollectionCommand {
        @Parameters(index = "1..*", paramLabel = "DOC", description = "An id or a name, or an earlier version's id.")
        List<String> documents = new ArrayList<>();

        @Option(
                names = "--query",
                paramLabel = "Q",
                description = "Remove this query's hits, after saying how many and asking.")
        @Nullable
        String query;

        @Override
        void run() {
            requireOne("Give either DOC or --query Q", !documents.isEmpty(), query != null);
            DocumentCollection collection = open();
            Set<String> ids = Set.copyOf(query == null ? collection.idsOf(documents) : hitsOf(collection, query));
            String consequence = "This removes " + Terminal.count(ids.size(), "document") + " for good";
            if (query == null) {
                confirmOnTerminal(consequence);
            } else if (ids.isEmpty()) {
                print("Removed 0 documents");
                return;
            } else {
                confirm(consequence);
            }
            collection.remove(ids);
            print("Removed " + Terminal.count(ids.size(), "document"));
            if (!collection.scheme().isInbox()) {
                note("note: Removed text stays in the sealed index until a write 12 hours or more from now;"
                        + " `veilsearch purge " + name + "` erases it at once");
            }
            VersionNote.print(terminal(), collection, name);
        }

        private List<String> hitsOf(DocumentCollection collection, String typed) {
            SearchResult result = collection.search(
                    typed, SearchOptions.defaults().withLimit(0).withSnippets(false));
            new HitPrinter(terminal()).printCaveats(collection, name, result);
            return result.hits().stream().map(hit -> hit.document().id()).toList();
        }
    }

    @Command(name = "purge", description = "Erase removed documents from the index now.")
    static final class Purge extends CollectionCommand {
        @Option(names = "--versions", description = "Also delete all earlier versions, for good.")
        boolean versions;

        @Override
        void run() {
            DocumentCollection collection = open();
            if (versions) {
                confirmOnTerminal("This deletes "
                        + Terminal.count(collection.versionUsage().count(), "earlier version") + " for good");
                print("Deleted " + Terminal.count(collection.purgeVersions(), "earlier version"));
            }
            print(Progress.during(terminal(), "Purging", () -> {
                collection.purge();
                return "Purged '" + name + "'; the service deletes the old objects after its grace period";
            }));
        }
    }

    @Command(name = "drop", description = "Delete a collection and all its documents.")
    static final class Drop extends CollectionCommand {
        @Override
        void run() {
            if (UnfinishedCopy.isNamed(name)) {
                // It may be under a keyring that is not in place yet, so it is not opened.
                confirm("This deletes the unfinished copy, and leaves the collection that it copies");
                new CollectionApi(admin().connection(), name, null).drop();
            } else {
                DocumentCollection collection = open();
                confirm("This deletes '" + name + "' and all its documents for good");
                collection.drop();
            }
            print("Dropped '" + name + "'");
        }
    }
}
