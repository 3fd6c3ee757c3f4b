package org.veilsearch.cli.internal;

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

    void print(Hit hit) {
        DocumentInfo document = hit.document();
        String day = document.date().toString().split("T", 2)[0];
        String score = hit.score().isPresent() ? "  (score " + hit.score().getAsInt() + ")" : "";
        String sender =
                document.invitation().map(label -> "  (sent by " + label + ")").orElse("");
        terminal.print(Terminal.columns(document.id(), day, document.name(), document.title() + score + sender));
        hit.snippet()
                .filter(snippet -> !snippet.text().isEmpty())
                .ifPresent(snippet -> terminal.print("    " + highlighted(snippet)));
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
