package org.veilsearch.cli.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.HitJson;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Search a collection. Hits come newest first, but best first with --any and in a ranked inbox.",
        footerHeading = "%nQueries:%n",
        footer = {
            "  gas price    gas OR oil    gas -oil    (gas OR oil) price",
            "  \"natural gas\"    pipe*    from:ann@example.org    subject:budget",
            "  to:ann    name:report    after:2001-05-01    before:2001-06",
            "  price w/10 cap    \"price cap\"~10    skiling~",
            "  status:open    amount:>5000    due:2024-01..2024-03    *"
        })
final class SearchCommand extends CollectionCommand {
    /** Marks a word as no option. A process's arguments cannot hold this character, so the mark is never the user's. */
    private static final String SHIELD = "\0";

    @Parameters(index = "1..*", paramLabel = "QUERY")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--queries",
            paramLabel = "FILE",
            description = "Run each line of the file, or of standard input for -.")
    @Nullable
    Path queries;

    @Option(names = "--sort", paramLabel = "ORDER", description = "best, newest, oldest, FIELD:asc or FIELD:desc.")
    @Nullable
    String sort;

    @Option(
            names = "--count-by",
            paramLabel = "FIELD",
            description = "Count all hits by a field's values, or by from, to, year or month.")
    List<String> countBy = new ArrayList<>();

    @Option(
            names = "--any",
            description = "Read the query as free text, such as a question: any of its words, in any inflection.")
    boolean any;

    @Option(names = "--limit", paramLabel = "N", description = "Hits on a page (10); 0 means all.")
    int limit = 10;

    @Option(names = "--page", paramLabel = "N", description = "Which page to show (1).")
    int page = 1;

    @Option(names = "--json", description = "Print one line of JSON for each query.")
    boolean json;

    @Option(
            names = "--snippets",
            negatable = true,
            description =
                    "Show text around each hit. On unless --json, or the scheme is hxt. In every scheme but compact, it shows the service those documents.")
    @Nullable
    Boolean snippets;

    @Option(names = "--flat", description = "In a ranked inbox, score every document in one round.")
    boolean flat;

    @Option(
            names = "--ranges",
            paramLabel = "N",
            description = "Split a peks scan or a flat search, for several replicas to serve at once.")
    int ranges = 1;

    private boolean gapsNoted;

    /** Keeps a negated word, such as -oil, from being read as an option. */
    static String[] shieldNegations(String[] arguments) {
        return Arrays.stream(arguments)
                .map(each -> each.matches("(?s)-(?!h$)[^-].*") ? SHIELD + each : each)
                .toArray(String[]::new);
    }

    @Override
    void run() throws IOException {
        SearchOptions options = options();
        if (queries == null) {
            search(open(), String.join(" ", words).replace(SHIELD, ""), options);
            return;
        }
        List<String> lines = readQueries(queries);
        DocumentCollection collection = open();
        for (String query : lines) {
            if (!json) {
                print("> " + Terminal.safe(query));
                terminal().flush();
            }
            try {
                search(collection, query, options);
            } catch (QuerySyntaxException | UnsupportedQueryException e) {
                error(query + ": " + e.getMessage());
                if (json) {
                    terminal().printJson(new Refusal(query, requireNonNull(e.getMessage())));
                }
            }
            terminal().flush();
        }
    }

    private List<String> readQueries(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new VeilsearchException(file + " is a folder; give --queries a file with a query on each line");
        }
        String text = file.toString().equals("-")
                ? TextInput.decode(terminal().in().readAllBytes(), "standard input")
                : TextInput.decode(Files.readAllBytes(file), file.toString());
        return text.lines().filter(line -> !line.isBlank()).toList();
    }

    private SearchOptions options() {
        if (words.isEmpty() == (queries == null)) {
            throw wrongUsage("Give either a QUERY or --queries FILE");
        } else if (limit < 0 || page < 1 || (limit == 0 && page > 1)) {
            throw wrongUsage("--limit is 0 or more, and --page is 1 or more and needs a limit");
        } else if (ranges < 1 || ranges > Limits.RANGES) {
            throw wrongUsage("--ranges is from 1 to " + Limits.RANGES);
        }
        SearchOptions start = snippets == null && !json
                ? SearchOptions.defaults()
                : SearchOptions.defaults().withSnippets(Boolean.TRUE.equals(snippets));
        SearchOptions options = start.withRanges(ranges)
                .withLimit(limit)
                .withFlat(flat)
                .withOffset((int) Math.min(Integer.MAX_VALUE, (page - 1L) * limit));
        return FieldArguments.checked(
                this,
                () -> (sort == null ? options : options.withSort(Sort.named(sort)))
                        .withCountBy(countBy.toArray(String[]::new)));
    }

    private void search(DocumentCollection collection, String query, SearchOptions options) {
        if (flat && !collection.scheme().isRanked()) {
            throw wrongUsage("--flat is for ranked inboxes, and '" + name + "' has the scheme " + collection.scheme());
        }
        SearchResult result = Progress.counting(
                terminal(),
                "Auditing new documents",
                audit -> collection.search(
                        any ? Query.any(query) : Query.parse(query), options.withAuditListener(audit)));
        HitPrinter printer = new HitPrinter(terminal());
        if (json) {
            terminal()
                    .printJson(new Answer(
                            query,
                            result.total(),
                            result.hits().stream().map(HitJson::of).toList(),
                            result.counts(),
                            result.unindexed(),
                            result.notes(),
                            result.suggestion().orElse(null)));
        } else {
            result.hits().forEach(hit -> printer.print(hit, options.sort().flatMap(Sort::field)));
            print(HitPrinter.total(options, result) + pageHint(options, result));
            printer.printCounts(result);
        }
        terminal().flush();
        printer.printAdvice(result);
        if (!gapsNoted) {
            printer.noteWhatWasNotSearched(collection, name, result);
            gapsNoted = true;
        }
    }

    private String pageHint(SearchOptions options, SearchResult result) {
        if (result.hits().isEmpty()) {
            return result.total() > 0 ? "; page " + page + " is past the last" : "";
        }
        return options.offset() + (long) result.hits().size() < result.total()
                ? "; --page " + (page + 1) + " shows the next"
                : "";
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Answer(
            String query,
            long total,
            List<Map<String, Object>> hits,
            Map<String, Map<String, Long>> counts,
            long unindexed,
            List<String> notes,
            @Nullable String suggestion) {}

    record Refusal(String query, String error) {}
}
