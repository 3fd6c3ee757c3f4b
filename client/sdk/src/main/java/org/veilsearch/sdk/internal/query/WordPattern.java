package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Finds consecutive words in one pass over one passage, holding none of it. For one thread. */
final class WordPattern implements Finder {
    /** The mark that ends a phrase's last word if that is a prefix. No folded word has it. */
    static final String ANY_ENDING = "*";

    static final int NO_MATCH = -1;

    private final List<Step> steps = new ArrayList<>();

    /** At i, where the match of steps 0 to i that ends at the scanner's last word started. */
    private final int[] starts;

    WordPattern(List<String> words) {
        for (String word : words) {
            boolean prefix = word.endsWith(ANY_ENDING);
            String text = prefix ? word.substring(0, word.length() - ANY_ENDING.length()) : word;
            if (Terms.isUnspaced(text)) {
                int[] characters = text.codePoints().toArray();
                for (int i = 0; i < characters.length; i++) {
                    steps.add(new Step(Character.toString(characters[i]), false, i > 0));
                }
            } else {
                steps.add(new Step(text, prefix, false));
            }
        }
        starts = new int[steps.size()];
        Arrays.fill(starts, NO_MATCH);
    }

    /** Takes the scanner's current word, and returns the start of a match that ends with it, or NO_MATCH. */
    int advance(WordScanner scanner) {
        for (int i = starts.length - 1; i >= 0; i--) {
            int start = i == 0 ? scanner.start() : starts[i - 1];
            starts[i] = start != NO_MATCH && steps.get(i).accepts(scanner) ? start : NO_MATCH;
        }
        return starts[starts.length - 1];
    }

    @Override
    public boolean advance(WordScanner scanner, Places places) {
        int start = advance(scanner);
        if (start != NO_MATCH) {
            places.add(0, start, scanner.end());
        }
        return start != NO_MATCH;
    }

    /** How many of the scanner's words a match takes. */
    int positions() {
        return starts.length;
    }

    private record Step(String word, boolean prefix, boolean joined) {
        boolean accepts(WordScanner scanner) {
            return (prefix ? scanner.startsWith(word) : scanner.is(word)) && (!joined || scanner.joined());
        }
    }
}
