package org.veilsearch.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.veilsearch.core.Kernel;
import org.veilsearch.ingest.Selection;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.Veilsearch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Tell the whole story on a throwaway service, with a fictional mailbox or your own files.")
final class DemoCommand extends Subcommand {
    private static final List<String> FULL_TEXT_QUERIES = List.of(
            "turbine inspection", "\"harbour permit\" -invoice", "from:example.org (budget OR invoice*) after:2024-03");
    private static final List<String> INBOX_QUERIES = List.of("turbine", "turbine inspection");
    private static final String QUESTION = "Which of the invoices for blades should be paid?";
    private static final SearchOptions FEW = SearchOptions.defaults().withLimit(3);

    @Parameters(paramLabel = "PATH", description = "Files, folders and mailboxes to use in place of the fictional one.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--query", paramLabel = "Q", description = "A query to run in place of the demo's own.")
    List<String> queries = new ArrayList<>();

    @Option(names = "--web", description = "Then open the search page on the demo's collections.")
    boolean web;

    @Option(names = "--port", paramLabel = "N", description = "The port of that page (a free one).")
    int port;

    @Override
    void run() throws IOException {
        try (DemoService service = new DemoService()) {
            List<Path> inputs = paths.isEmpty() ? List.of(service.unpackMailbox()) : paths;
            DemoSample sample = DemoSample.of(inputs);
            say(
                    paths.isEmpty()
                            ? "The mailbox is fictional, as are all the people in it."
                            : "Your files are only read, and nothing leaves this machine.");
            say("Starting a throwaway service. The kernel is " + Kernel.active() + ".");
            Veilsearch client = service.start();
            List<String> probes = service.absentNow(sample.probes());
            for (Scheme scheme : Scheme.values()) {
                if (scheme == Scheme.RANKED_PAILLIER && sample.isLarge()) {
                    say("\n== " + scheme
                            + " is left out, because it would take most of a second for each of these documents");
                    continue;
                }
                if (scheme.isInbox()) {
                    search(fillInbox(client, scheme, inputs), sample, INBOX_QUERIES);
                } else {
                    search(fillFullText(client, scheme, inputs), sample, FULL_TEXT_QUERIES);
                }
                say("\n" + whoSearched(scheme));
            }
            say("\n== What the service saw");
            service.requests().forEach(this::say);
            say("\n== What the service stored");
            service.holdings().forEach(this::say);
            List<String> absent = service.absentNow(probes);
            probes.forEach(probe -> say("\"%s\" is %s its files"
                    .formatted(Terminal.safe(probe), absent.contains(probe) ? "nowhere in" : "READABLE in")));
            say("\nIt did learn sizes and times, and more where it searched; docs/security.md lists it all."
                    + (web ? "" : " Deleting everything."));
            if (web) {
                DemoWeb.serve(terminal(), client, service.folder(), port);
            }
            if (absent.size() < probes.size()) {
                terminal().markFailed();
            }
        }
    }

    private DocumentCollection fillFullText(Veilsearch client, Scheme scheme, List<Path> inputs) {
        say("\n== " + scheme + ": the owner adds, and every word is indexed");
        CollectionOptions options = CollectionOptions.of(scheme);
        // By default, the client would search an hxt collection as small as the demo's.
        DocumentCollection collection =
                client.create(scheme.toString(), scheme == Scheme.HXT ? options.withLocalSegmentBytes(0) : options);
        timed(() -> new FileAdder(terminal(), "Adding", inputs, Selection.all())
                .run(AddOptions.defaults(), collection::addAll));
        return collection;
    }

    private DocumentCollection fillInbox(Veilsearch client, Scheme scheme, List<Path> inputs) {
        say("\n== " + scheme + ": a sender adds with a public key, and "
                + (scheme.isRanked() ? "the best matches come first" : "keywords find its mail"));
        DocumentCollection inbox = client.create(scheme.toString(), CollectionOptions.of(scheme));
        timed(() -> new FileAdder(terminal(), "Adding", inputs, Selection.all())
                .run(AddOptions.defaults(), inbox.access().invite("demo")::sendAll));
        return inbox;
    }

    private void timed(Runnable work) {
        long start = System.nanoTime();
        work.run();
        say("That took " + millisSince(start) + ".");
    }

    private void search(DocumentCollection collection, DemoSample sample, List<String> mailboxQueries) {
        List<String> suggested = paths.isEmpty() ? mailboxQueries : sample.queries();
        for (String query : queries.isEmpty() ? suggested : queries) {
            show(collection, query, Query.parse(query));
        }
        if (collection.scheme() == Scheme.COMPACT && queries.isEmpty()) {
            String text = paths.isEmpty() ? QUESTION : suggested.get(suggested.size() - 1);
            say("\nFree text finds any of its words, in any inflection, and puts the best first:");
            show(collection, "--any " + text, Query.any(text));
        }
    }

    private void show(DocumentCollection collection, String typed, Query query) {
        String prompt = "\n> " + Terminal.safe(typed) + "    ";
        try {
            long start = System.nanoTime();
            SearchResult result = collection.search(query, FEW);
            say(prompt + HitPrinter.total(FEW, result) + " in " + millisSince(start));
            result.hits().forEach(hit -> new HitPrinter(terminal()).print(hit, Optional.empty()));
        } catch (UnsupportedQueryException e) {
            say(prompt + e.getMessage());
        }
    }

    private static String whoSearched(Scheme scheme) {
        String snippets = "\nFetching the snippets showed it which documents were on the page.";
        return switch (scheme) {
            case COMPACT ->
                "The client searched its own sealed copy of the index. This is the default.\n"
                        + "The service saw nothing of the searches: each only asked whether the index had changed.";
            case HXT ->
                "The service searched. It saw how many documents have the rarest word, which entries matched,"
                        + " and which words repeat.\nSnippets would show it the documents too, so here they are off unless asked for.";
            case PEKS -> "The service searched. It saw which documents have each keyword, and which repeat." + snippets;
            case RANKED, RANKED_PAILLIER ->
                "The service searched blindly. It saw the path to the best matches, and no word or score." + snippets;
        };
    }

    private void say(String line) {
        print(line);
        terminal().flush();
    }

    private static String millisSince(long start) {
        return String.format(Locale.ROOT, "%,d ms", (System.nanoTime() - start) / 1_000_000);
    }
}
