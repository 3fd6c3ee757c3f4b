package org.veilsearch.cli.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.DocumentCollection;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** The commands that take something away. */
final class RemoveCommands {
    private RemoveCommands() {}

    @Command(name = "rm", description = "Remove documents: all that are named, or none.")
    static final class Remove extends CollectionCommand {
        @Parameters(index = "1..*", arity = "1..*", paramLabel = "DOC", description = "An id or a name.")
        List<String> documents = new ArrayList<>();

        @Override
        void run() {
            DocumentCollection collection = open();
            Set<String> ids =
                    documents.stream().map(each -> idOf(collection, each)).collect(Collectors.toSet());
            confirmOnTerminal("This removes " + Terminal.count(ids.size(), "document") + " for good");
            collection.remove(ids);
            print("Removed " + Terminal.count(ids.size(), "document"));
            if (!collection.scheme().isInbox()) {
                note("note: Removed text stays in the sealed index until a write 12 hours or more from now;"
                        + " `veilsearch purge " + name + "` erases it at once");
            }
        }

        /** An inbox's document that does not open can be removed, though not found. */
        private static String idOf(DocumentCollection collection, String given) {
            try {
                return collection.find(given).id();
            } catch (DamagedDataException | NewerFormatException e) {
                if (Ids.isId(given)) {
                    return given;
                }
                throw e;
            }
        }
    }

    @Command(name = "purge", description = "Erase removed documents from the index now.")
    static final class Purge extends CollectionCommand {
        @Override
        void run() {
            DocumentCollection collection = open();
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
            DocumentCollection collection = open();
            confirm("This deletes '" + name + "' and all its documents for good");
            collection.drop();
            print("Dropped '" + name + "'");
        }
    }
}
