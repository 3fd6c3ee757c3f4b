package org.veilsearch.cli.internal;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;

/** Prints hits for people to read. */
record HitPrinter(Terminal terminal) {
    private static final String BOLD = "\u001b[1m";
    private static final String PLAIN = "\u001b[0m";

    /** A search that scores its hits stops counting at the end of the page, so a full page does not tell the total. */
    static String total(SearchOptions options, SearchResult result) {
        boolean cut = result.hits().size() == options.limit()
                && result.hits().stream().anyMatch(hit -> hit.score().isPresent());
        return (cut ? "The best " : "") + Terminal.count(result.total(), "hit");
    }

    void print(DocumentInfo document, String remark) {
        String day = document.date().toString().split("T", 2)[0];
        String sender = document.sentBy()
                .map(kind -> switch (kind) {
                    case OWNER -> "  (added by the owner)";
                    case INVITATION -> "  (sent by " + document.invitation().orElseThrow() + ")";
                    case UNPROVEN ->
                        document.invitation()
                                .map(label -> "  (sent by " + label + ", says the service)")
                                .orElse("  (sender unproven)");
                })
                .orElse("");
        terminal.print(Terminal.columns(document.id(), day, document.name(), document.title() + remark + sender));
    }

    /** It shows the field by which the hits are sorted, if they are. */
    void print(Hit hit, Optional<String> sortedBy) {
        print(
                hit.document(),
                hit.score().isPresent()
                        ? "  (score " + hit.score().getAsInt() + ")"
                        : sortedBy.filter(hit.fields()::containsKey)
                                .map(field -> "  (" + field + " "
                                        + String.join(", ", hit.fields().getOrDefault(field, List.of())) + ")")
                                .orElse(""));
        hit.snippet()
                .filter(snippet -> !snippet.text().isEmpty())
                .ifPresent(snippet -> terminal.print("    " + highlighted(snippet)));
    }

    void printCounts(SearchResult result) {
        result.counts().forEach((field, counts) -> {
            terminal.print("By " + field + ":");
            counts.forEach((value, count) ->
                    terminal.print(Terminal.columns(String.format(Locale.ROOT, "%,9d", count), value)));
        });
    }

    /** All that a user should know before acting on a search's hits. */
    void printCaveats(DocumentCollection collection, String name, SearchResult result) {
        printAdvice(result);
        noteWhatWasNotSearched(collection, name, result);
    }

    void printAdvice(SearchResult result) {
        warnOfSetAside(result);
        result.notes().forEach(sentence -> terminal.note("note: " + sentence));
        result.suggestion().ifPresent(suggestion -> terminal.note("Did you mean: " + suggestion));
    }

    void noteWhatWasNotSearched(DocumentCollection collection, String name, SearchResult result) {
        if (collection.scheme().isRanked()) {
            terminal.note(
                    "note: A ranked inbox finds a document only by its keywords; `veilsearch absorb` makes every word searchable");
        } else if (result.unindexed() > 0) {
            terminal.note("note: The text of %s could not be fully searched; `veilsearch ls %s --unindexed` says why"
                    .formatted(Terminal.count(result.unindexed(), "document"), name));
        }
    }

    void warnOfSetAside(SearchResult result) {
        result.setAside().forEach(line -> terminal.warn("set aside " + line));
    }

    private String highlighted(Snippet snippet) {
        boolean colour = terminal.showsColour();
        String text = Terminal.safe(snippet.text());
        StringBuilder line = new StringBuilder();
        int done = 0;
        for (Snippet.Span span : snippet.highlights()) {
            line.append(text, done, span.start()).append(colour ? BOLD : "[");
            line.append(text, span.start(), span.end()).append(colour ? PLAIN : "]");
            done = span.end();
        }
        return line.append(text, done, text.length()).toString();
    }
}
