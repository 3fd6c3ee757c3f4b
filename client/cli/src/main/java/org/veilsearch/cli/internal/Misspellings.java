package org.veilsearch.cli.internal;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.veilsearch.sdk.internal.text.Fields;

/** Guesses at what was mistyped. */
final class Misspellings {
    private static final int MAX_EDITS = 2;
    private static final Pattern QUOTED = Pattern.compile("[\"“„«][^\"“”»]*[\"“”»]");
    private static final Pattern LABELLED = Pattern.compile("(?<![^\\s(])-?(\\w+:\\S\\S?)");

    private Misspellings() {}

    /** Picocli's own guess counts shared pairs of letters, by which serach is nearer to serve than to search. */
    static Optional<String> nearest(String typed, Collection<String> names) {
        ToIntFunction<String> distance = name -> typed.length() > 2 && name.startsWith(typed) ? 0 : edits(typed, name);
        return names.stream()
                .filter(name -> distance.applyAsInt(name) <= MAX_EDITS)
                .min(Comparator.comparingInt(distance));
    }

    /** Any label is a valid field, so a misspelt one is no error, and only finds nothing. */
    static Optional<String> ownField(String query) {
        return LABELLED.matcher(QUOTED.matcher(query).replaceAll("\"\""))
                .results()
                .flatMap(label -> Fields.labelledAt(label.group(1), 0).stream())
                .filter(field -> !Fields.isBuiltIn(field))
                .findFirst();
    }

    /** Levenshtein's distance. */
    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int diagonal = row[0];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                diagonal = row[j + 1];
                row[j + 1] = Math.min(replaced, 1 + Math.min(row[j], diagonal));
            }
        }
        return row[to.length()];
    }
}
