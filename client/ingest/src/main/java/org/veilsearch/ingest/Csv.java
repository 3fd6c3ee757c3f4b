package org.veilsearch.ingest;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Sets a table's cells apart by tabs, since text analysis would take the cells {@code 12,34} for one number. */
final class Csv {
    /** On a tie the first wins: a comma is the likeliest to be part of a value. */
    private static final String SEPARATORS = "\t;|,";

    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=([^\n])\"?\n");
    private static final int SAMPLE_CHARS = 1 << 16;

    private Csv() {}

    static void read(String text, Extraction out) throws IOException {
        Matcher declared = SEPARATOR_LINE.matcher(text);
        boolean isDeclared = declared.lookingAt();
        char separator = isDeclared ? declared.group(1).charAt(0) : guessSeparator(text);
        try (CSVParser rows = parse(isDeclared ? text.substring(declared.end()) : text, separator)) {
            for (CSVRecord row : rows) {
                out.appendLine(String.join("\t", row.values()));
            }
        }
    }

    /** The separator that gives the most rows of one width, so that titles and notes around a table do not count. */
    private static char guessSeparator(String text) throws IOException {
        String sample = text.substring(0, Math.min(text.length(), SAMPLE_CHARS));
        char best = ',';
        int mostRows = 0;
        for (int i = 0; i < SEPARATORS.length(); i++) {
            Map<Integer, Integer> rowsOfWidth = new HashMap<>();
            try (CSVParser rows = parse(sample, SEPARATORS.charAt(i))) {
                for (CSVRecord row : rows) {
                    if (row.size() > 1 && rowsOfWidth.merge(row.size(), 1, Integer::sum) > mostRows) {
                        mostRows++;
                        best = SEPARATORS.charAt(i);
                    }
                }
            }
        }
        return best;
    }

    private static CSVParser parse(String text, char separator) throws IOException {
        return CSVParser.parse(
                text,
                CSVFormat.DEFAULT
                        .builder()
                        .setDelimiter(separator)
                        .setLenientEof(true)
                        .setTrailingData(true)
                        .get());
    }
}
