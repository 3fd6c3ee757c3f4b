package org.veilsearch.cli.internal;

import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import tools.jackson.databind.json.JsonMapper;

/** Prints documents and results, for people or as JSON. */
record HitPrinter(Terminal terminal) {
    private static final String BOLD = "\u001b[1m";
    private static final String PLAIN = "\u001b[0m";

    /** A ranked search stops counting at the end of the page, so a full page does not tell the total. */
    static String total(Scheme scheme, SearchOptions options, SearchResult result) {
        boolean cut = scheme.isRanked() && options.limit() > 0 && result.hits().size() == options.limit();
        return (cut ? "The best " : "") + Terminal.count(result.total(), "hit");
    }

    void print(Hit hit) {
        DocumentInfo document = hit.document();
        terminal.print(Terminal.safe(String.join(
                                "  ",
                                document.id(),
                                document.date().toString().split("T", 2)[0],
                                document.name(),
                                document.title())
                        + (hit.score().isPresent() ? "  (score " + hit.score().getAsInt() + ")" : "")
                        + document.invitation()
                                .map(label -> "  (sent by " + label + ")")
                                .orElse(""))
                .stripTrailing());
        hit.snippet()
                .filter(snippet -> !snippet.text().isEmpty())
                .ifPresent(snippet -> terminal.print("    " + highlighted(snippet)));
    }

    void printJson(Object value) {
        terminal.print(Mapper.JSON.writeValueAsString(value));
    }

    void warnOfSetAside(SearchResult result) {
        result.setAside().forEach(line -> terminal.note("warning: set aside " + line));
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

    private static final class Mapper {
        static final JsonMapper JSON = new JsonMapper();
    }
}
