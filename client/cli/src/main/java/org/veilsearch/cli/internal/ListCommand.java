package org.veilsearch.cli.internal;

import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.gateway.internal.Library;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.EarlierVersion;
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

    @Option(names = "--versions", description = "The earlier versions, whose ids `get` and `rm` take.")
    boolean versions;

    @Option(names = "--sources", description = "Show where each document came from.")
    boolean sources;

    @Option(
            names = "--source",
            paramLabel = "S",
            description = "Only the document with this source, such as a file's absolute path.")
    @Nullable
    String source;

    @Override
    void run() {
        if (name != null) {
            listOne(library().open(name), name);
        } else if (unindexed || versions || sources || source != null) {
            throw wrongUsage("--unindexed, --versions, --sources and --source need a collection's NAME");
        } else {
            if (!home().grants().names().isEmpty()) {
                // A wrong passphrase is an error, and not a warning for each grant.
                keyring();
            }
            library().list().forEach(this::printCollection);
        }
    }

    private void listOne(DocumentCollection collection, String as) {
        if (versions) {
            collection.versions().forEach(this::printVersion);
        } else if (source != null) {
            collection.findBySource(source).ifPresent(this::printDocument);
        } else {
            SearchResult all = collection.list();
            all.hits().forEach(hit -> printDocument(hit.document()));
            new HitPrinter(terminal()).printAdvice(all);
            terminal().flush();
            VersionNote.print(terminal(), collection, as);
        }
    }

    private void printDocument(DocumentInfo document) {
        Optional<String> problem = document.textProblem();
        if (unindexed && problem.isEmpty()) {
            return;
        }
        if (json) {
            terminal().printJson(HitJson.of(document));
        } else if (unindexed) {
            print(Terminal.columns(document.id(), document.name(), problem.get()));
        } else if (sources) {
            print(Terminal.columns(
                    document.id(), document.name(), document.source().orElse("")));
        } else {
            new HitPrinter(terminal()).print(document, "");
        }
    }

    private void printVersion(EarlierVersion version) {
        DocumentInfo document = version.document();
        if (json) {
            terminal().printJson(HitJson.of(version));
        } else {
            print(Terminal.columns(
                    document.id(),
                    "until " + version.replacedAt().truncatedTo(ChronoUnit.SECONDS),
                    document.name(),
                    Terminal.count(document.size(), "byte"),
                    sources ? document.source().orElse("") : ""));
        }
    }

    private void printCollection(Library.Entry collection) {
        if (json) {
            terminal().printJson(collection);
        } else {
            String shared = collection.shared() ? "(shared with you)" : "";
            String documents = Terminal.count(collection.documents(), "document");
            print(Terminal.columns(collection.name(), collection.scheme(), documents, shared));
        }
        if (UnfinishedCopy.isNamed(collection.name())) {
            terminal().flush();
            note("note: " + UnfinishedCopy.explain(collection.name()));
        }
    }
}
