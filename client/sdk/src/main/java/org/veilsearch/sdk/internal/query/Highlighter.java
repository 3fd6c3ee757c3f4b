package org.veilsearch.sdk.internal.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Collects the matches of a query's bare, positive leaves in one text. */
public final class Highlighter implements Finder.Places {
    /** This limit bounds the memory that a common word in a huge text takes. */
    private static final int MAX_PER_LEAF = 10_000;

    private final Finder[] finders;
    private final boolean forSnippet;
    private final List<Match> matches = new ArrayList<>();
    private final int[] counts;
    private final int[] lastStarts;
    private final int[] firstLeaves;
    private int current;
    private int wordsLeft = Integer.MAX_VALUE;

    private Highlighter(List<Finder> finders, boolean forSnippet) {
        this.forSnippet = forSnippet;
        this.finders = finders.toArray(Finder[]::new);
        firstLeaves = new int[finders.size() + 1];
        for (int i = 0; i < finders.size(); i++) {
            firstLeaves[i + 1] = firstLeaves[i] + finders.get(i).parts();
        }
        counts = new int[firstLeaves[finders.size()]];
        lastStarts = new int[counts.length];
        Arrays.fill(lastStarts, -SnippetCutter.MAX_CHARS);
    }

    /**
     * The matches, ordered by start. The search stops a snippet's length after all leaves have stood together, since no
     * later place can be better.
     */
    static List<Match> matches(Condition query, String text, Analyser analyser, Language language) {
        return new Highlighter(finders(query, analyser, language), true).scan(analyser.scan(text));
    }

    /** The matches in the whole text, with those that overlap joined. */
    public static List<Snippet.Span> spans(Condition query, String text, Analyser analyser, Language language) {
        List<Match> all = new Highlighter(finders(query, analyser, language), false).scan(analyser.scan(text));
        return SnippetCutter.highlights(all, new Snippet.Span(0, text.length()));
    }

    private List<Match> scan(WordScanner scanner) {
        for (; finders.length > 0 && wordsLeft > 0 && scanner.next(); wordsLeft--) {
            for (int i = 0; i < finders.length; i++) {
                current = i;
                finders[i].advance(scanner, this);
            }
        }
        matches.sort(Comparator.comparingInt(Match::start));
        return matches;
    }

    @Override
    public void add(int part, int start, int end) {
        int leaf = firstLeaves[current] + part;
        if (counts[leaf]++ < MAX_PER_LEAF) {
            matches.add(new Match(start, end, leaf));
            lastStarts[leaf] = start;
            if (forSnippet && end - Arrays.stream(lastStarts).min().orElseThrow() <= SnippetCutter.MAX_CHARS) {
                wordsLeft = Math.min(wordsLeft, SnippetCutter.MAX_CHARS);
            }
        }
    }

    private static List<Finder> finders(Condition query, Analyser analyser, Language language) {
        List<Finder> finders = new ArrayList<>();
        Set<List<String>> phrases = new LinkedHashSet<>();
        for (Condition.Leaf leaf : Conditions.positiveLeaves(query)) {
            if (leaf instanceof Condition.Term term && Terms.isBare(term.term())) {
                int cut = term.term().indexOf(Terms.SHORTENED);
                phrases.add(List.of(cut < 0 ? term.term() : term.term().substring(0, cut) + WordPattern.ANY_ENDING));
            } else if (leaf instanceof Condition.Prefix prefix && Terms.isBare(prefix.start())) {
                phrases.add(List.of(prefix.start() + WordPattern.ANY_ENDING));
            } else if (leaf instanceof Condition.Phrase phrase && phrase.field().isEmpty()) {
                phrases.add(phrase.words());
            } else if (leaf instanceof Condition.Near near && near.field().isEmpty()) {
                finders.add(new NearFinder(near));
            } else if (leaf instanceof Condition.Similar similar
                    && similar.field().isEmpty()) {
                finders.add(finderOf(similar));
            } else if (leaf instanceof Condition.AnyWord any) {
                Stemmer stemmer = language.newStemmer();
                List<Condition.AnyWord.Word> words = any.words(analyser, stemmer);
                finders.add(new StemFinder(words, stemmer));
                words.stream().filter(word -> word.stem() == null).forEach(word -> phrases.add(List.of(word.folded())));
            }
        }
        phrases.forEach(words -> finders.add(new WordPattern(words)));
        return finders;
    }

    private static Finder finderOf(Condition.Similar similar) {
        return (scanner, places) -> {
            boolean found = EditDistance.isWithin(similar.word(), scanner.word(), similar.edits());
            if (found) {
                places.add(0, scanner.start(), scanner.end());
            }
            return found;
        };
    }
}
