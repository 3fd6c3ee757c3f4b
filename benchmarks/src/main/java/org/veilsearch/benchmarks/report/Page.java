package org.veilsearch.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** A page of Markdown, and its charts. */
final class Page {
    static final String FILE = "performance.md";
    static final String PROVIDERS_FILE = "performance-providers.md";
    static final String FOLDER = "performance";

    private final StringBuilder text = new StringBuilder();
    private final Map<String, Chart> charts = new LinkedHashMap<>();
    private final String file;
    private int columns;

    Page(String file) {
        this.file = file;
    }

    /** A link to a heading. The file is empty within one page. */
    static String link(String file, String heading) {
        String anchor = heading.replaceAll("[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT);
        return "[" + heading + "](" + file + "#" + anchor + ")";
    }

    /** Headings or paragraphs, with {@code %s} for each value. */
    void text(String markdown, Object... values) {
        String filled = markdown.strip();
        for (Object value : values) {
            filled = filled.replaceFirst("%s", Matcher.quoteReplacement(value.toString()));
        }
        text.append(text.isEmpty() ? "" : "\n").append(filled).append('\n');
    }

    void table(String... headings) {
        text.append('\n');
        columns = headings.length;
        row((Object[]) headings);
        text.append("|---".repeat(columns)).append("|\n");
    }

    /** A list stands for its cells. */
    void row(Object... cells) {
        List<String> flat = Arrays.stream(cells)
                .flatMap(cell -> cell instanceof List<?> list ? list.stream() : Stream.of(cell))
                .map(Object::toString)
                .toList();
        if (flat.size() != columns) {
            throw new IllegalStateException("A table of " + columns + " columns was given the row " + flat);
        }
        text.append("| ").append(String.join(" | ", flat)).append(" |\n");
    }

    void chart(String name, Chart chart) {
        charts.put(name + ".svg", chart);
        text("![%s](%s/%s.svg)", chart.title(), FOLDER, name);
    }

    void writeTo(Path folder) throws IOException {
        Files.createDirectories(folder.resolve(FOLDER));
        for (Map.Entry<String, Chart> chart : charts.entrySet()) {
            Files.writeString(
                    folder.resolve(FOLDER).resolve(chart.getKey()),
                    chart.getValue().svg());
        }
        Files.writeString(folder.resolve(file), text);
    }
}
