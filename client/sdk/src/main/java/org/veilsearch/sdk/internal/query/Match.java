package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/**
 * A place in a text that is worth highlighting.
 *
 * @param leaf numbers the leaf that matches there, from 0
 */
record Match(int start, int end, int leaf) {
    /** This limit bounds the memory that a common word in a huge text takes. */
    private static final int MAX_PER_LEAF = 10_000;

    /**
     * The matches of the query's bare, positive leaves, ordered by start. It stops a snippet's length after all leaves
     * have stood together, since no later place can be better.
     */
    static List<Match> find(Condition query, WordScanner scanner) {
        Set<List<String>> sought = new LinkedHashSet<>();
        collect(query, true, sought);
        WordPattern[] patterns = sought.stream().map(WordPattern::new).toArray(WordPattern[]::new);
        int[] counts = new int[patterns.length];
        List<Match> matches = new ArrayList<>();
        int[] lastStarts = new int[patterns.length];
        Arrays.fill(lastStarts, -SnippetCutter.MAX_CHARS);
        for (int wordsLeft = Integer.MAX_VALUE; patterns.length > 0 && wordsLeft > 0 && scanner.next(); wordsLeft--) {
            for (int leaf = 0; leaf < patterns.length; leaf++) {
                int start = patterns[leaf].advance(scanner);
                if (start != WordPattern.NO_MATCH && counts[leaf]++ < MAX_PER_LEAF) {
                    matches.add(new Match(start, scanner.end(), leaf));
                    lastStarts[leaf] = start;
                    if (scanner.end() - Arrays.stream(lastStarts).min().orElseThrow() <= SnippetCutter.MAX_CHARS) {
                        wordsLeft = Math.min(wordsLeft, SnippetCutter.MAX_CHARS);
                    }
                }
            }
        }
        matches.sort(Comparator.comparingInt(Match::start));
        return matches;
    }

    private static void collect(Condition query, boolean positive, Set<List<String>> sought) {
        if (!(query instanceof Condition.Leaf)) {
            query.parts().forEach(part -> collect(part, positive != (query instanceof Condition.Not), sought));
        } else if (positive && query instanceof Condition.Term term && Terms.isBare(term.term())) {
            int cut = term.term().indexOf(Terms.SHORTENED);
            sought.add(List.of(cut < 0 ? term.term() : term.term().substring(0, cut) + WordPattern.ANY_ENDING));
        } else if (positive && query instanceof Condition.Prefix prefix && Terms.isBare(prefix.start())) {
            sought.add(List.of(prefix.start() + WordPattern.ANY_ENDING));
        } else if (positive
                && query instanceof Condition.Phrase phrase
                && phrase.field().isEmpty()) {
            sought.add(phrase.words());
        }
    }
}
