package org.veilsearch.sdk.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.sdk.internal.query.Queries.assertFails;
import static org.veilsearch.sdk.internal.query.Queries.read;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.ByteRunAutomaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.sdk.internal.text.Terms;

/** Nearness, similar spellings and free text, each against a brute force on an alphabet small enough for near misses. */
class LooseMatchingTest {
    private static final List<String> WORDS = List.of("a", "ab", "b", "c", "x", "x");

    @Test
    void nearnessHoldsWhenSomeChoiceOfPlacesFits() {
        Random random = new Random(1);
        int found = 0;
        for (int i = 0; i < 20_000; i++) {
            List<String> title = pick(random, WORDS, 4);
            List<String> text = pick(random, WORDS, 10);
            int maxGap = 1 + random.nextInt(3);
            List<String> operands;
            String typed;
            if (i % 2 == 0) {
                operands = pick(random, List.of("a", "b", "c", "a*", "a b", "b a*", "x x"), 2);
                maxGap--;
                typed = '"' + operands.get(0) + "\" w/" + (maxGap + 1) + " \"" + operands.get(1) + '"';
            } else {
                operands = pick(random, WORDS, 2 + random.nextInt(3));
                typed = '"' + String.join(" ", operands) + "\"~" + maxGap;
            }
            Condition.Near near = (Condition.Near) QueryParser.parse(typed, ANALYSER);
            Metadata metadata = new Metadata("", String.join(" ", title), Instant.EPOCH, Map.of(), List.of());
            PlainText plain = new PlainText(ANALYSER, metadata, String.join(", ", text));
            boolean inText = fits(text, operands, Set.of(), maxGap);

            assertThat(plain.has(near))
                    .as("%s in %s %s", typed, title, text)
                    .isEqualTo(inText || fits(title, operands, Set.of(), maxGap));
            assertThat(plain.snippet(near).highlights().isEmpty()).isEqualTo(!inText);
            if (inText) {
                assertThat(text).containsAll(near.terms());
                found++;
            }
        }
        assertThat(found).isBetween(4_000, 16_000);
    }

    /** Tries every free place for the first operand, and then the others. */
    private static boolean fits(List<String> text, List<String> operands, Set<Integer> taken, int maxGap) {
        if (operands.isEmpty()) {
            return Collections.max(taken) - Collections.min(taken) + 1 - taken.size() <= maxGap;
        }
        int length = operands.get(0).split(" ", -1).length;
        for (int at = 0; at + length <= text.size(); at++) {
            Set<Integer> more = new HashSet<>(taken);
            IntStream.range(at, at + length).forEach(more::add);
            if (more.size() == taken.size() + length
                    && String.join(" ", text.subList(at, at + length))
                            .matches(operands.get(0).replace("*", "\\w*"))
                    && fits(text, operands.subList(1, operands.size()), more, maxGap)) {
                return true;
            }
        }
        return false;
    }

    @Test
    void similarWordsAgreeWithTheEditTableAndWithLucene() {
        Random random = new Random(2);
        List<String> letters = List.of("a", "b", "ж", "𐌲");
        int found = 0;
        for (int i = 0; i < 300; i++) {
            String word = String.join("", pick(random, letters, 1 + random.nextInt(6)));
            Condition.Similar similar = new Condition.Similar(i % 2 == 0 ? "" : "subject", word, i % 3);
            ByteRunAutomaton automaton = new ByteRunAutomaton(similar.automaton());
            for (int j = 0; j < 60; j++) {
                String other = String.join("", pick(random, letters, 1 + random.nextInt(6)));
                boolean expected =
                        edits(word.codePoints().toArray(), other.codePoints().toArray()) <= similar.edits();
                Metadata titled = new Metadata("", other, Instant.EPOCH, Map.of(), List.of());

                assertThat(new PlainText(ANALYSER, titled, "").has(similar))
                        .as("%s %s", similar, other)
                        .isEqualTo(expected);
                assertThat(runs(automaton, Terms.of(similar.field(), other))).isEqualTo(expected);
                assertThat(runs(automaton, ":" + other) || similar.accepts(":" + other))
                        .isFalse();
                found += expected ? 1 : 0;
            }
        }
        assertThat(found).isBetween(1_000, 17_000);
    }

    @Test
    void luceneCompilesTheLongestSimilarWord() {
        Random random = new Random(3);
        String word = String.join(
                "",
                pick(
                        random,
                        List.of("a", "b", "ж", "ф", "α", "ա", "ა", "क", "𐌲", "𐌰"),
                        LooseReader.MAX_SIMILAR_LETTERS));

        for (Condition part : read(word + "~").condition().parts()) {
            Condition.Similar similar = (Condition.Similar) part;
            ByteRunAutomaton compiled = new CompiledAutomaton(similar.automaton(), true, false).runAutomaton;
            assertThat(runs(compiled, Terms.of(similar.field(), word + "𐌲𐌲"))).isTrue();
        }
        assertFails(word + "a~", 0, "at most 50 letters");
    }

    private static boolean runs(ByteRunAutomaton automaton, String term) {
        BytesRef bytes = new BytesRef(term);
        return automaton.run(bytes.bytes, 0, bytes.length);
    }

    private static int edits(int[] a, int[] b) {
        int[][] table = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                table[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                1 + Math.min(table[i - 1][j], table[i][j - 1]),
                                table[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1));
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    table[i][j] = Math.min(table[i][j], table[i - 2][j - 2] + 1);
                }
            }
        }
        return table[a.length][b.length];
    }

    @Test
    void freeTextAgreesWithLucenesAnalyzerOnWholeTexts() throws IOException {
        Random random = new Random(4);
        List<String> words =
                List.of("the", "Of", "price", "Prices", "priced", "run", "running", "ann", "anns", "gas", "oil");
        int found = 0;
        try (Analyzer english = new EnglishAnalyzer()) {
            for (int i = 0; i < 3_000; i++) {
                String sought = String.join(" ", pick(random, words, 1 + random.nextInt(2)));
                String text = String.join(" ", pick(random, words, 3));
                String sender = pick(random, words, 1).get(0);
                List<String> typed =
                        new ArrayList<>(List.of(sought.toLowerCase(Locale.ROOT).split(" ", -1)));
                if (!stems(english, sought).isEmpty()) {
                    typed.removeAll(List.of("the", "of"));
                }
                boolean expected = !Collections.disjoint(stems(english, sought), stems(english, text))
                        || !Collections.disjoint(
                                typed,
                                List.of((text + " " + sender)
                                        .toLowerCase(Locale.ROOT)
                                        .split(" ", -1)));
                Metadata metadata = new Metadata("", "", Instant.EPOCH, Map.of("from", List.of(sender)), List.of());

                assertThat(new PlainText(ANALYSER, metadata, text).has(new Condition.AnyWord(sought)))
                        .as("%s in %s from %s", sought, text, sender)
                        .isEqualTo(expected);
                found += expected ? 1 : 0;
            }
        }
        assertThat(found).isBetween(500, 2_500);
    }

    private static Set<String> stems(Analyzer analyzer, String text) throws IOException {
        Set<String> stems = new HashSet<>();
        try (TokenStream tokens = analyzer.tokenStream("", text)) {
            tokens.reset();
            while (tokens.incrementToken()) {
                stems.add(tokens.getAttribute(CharTermAttribute.class).toString());
            }
            tokens.end();
        }
        return stems;
    }

    @Test
    void freeTextTakesAnUnspacedRunAsItsBigrams() {
        assertThat(new Condition.AnyWord("the Prices 東京都").words(ANALYSER, Language.ENGLISH.newStemmer()))
                .containsExactly(
                        new Condition.AnyWord.Word(new BytesRef("price"), "prices"),
                        new Condition.AnyWord.Word(null, "東京"),
                        new Condition.AnyWord.Word(null, "京都"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '§', quoteCharacter = '`', textBlock = """
            parse § skiling~        § Skilling, not skiing far § Skilling,skiing
            parse § price w/2 cap   § a price so far from the cap on Price § cap,Price
            parse § 東京 w/2 住む    § 東京都に住む、東京に住む § 住む,東京,住む
            parse § -(a w/2 b) c    § a b c § c
            any   § the old Haus    § Die Häuser, the 東京 § Häuser,the
            any   § der die 東京都   § Die 京都 § 京都
            any   § der die         § Die Häuser § Die
            """)
    void highlightsWhatMatched(String kind, String typed, String text, String expected) {
        Condition query =
                read(kind.equals("any") ? Query.any(typed) : Query.parse(typed)).condition();
        Snippet snippet = PlainText.snippet(text, query, ANALYSER, Language.named("de"));

        assertThat(snippet.highlights())
                .map(span -> snippet.text().substring(span.start(), span.end()))
                .containsExactly(expected.split(",", -1));
    }

    private static List<String> pick(Random random, List<String> from, int count) {
        return random.ints(count, 0, from.size()).mapToObj(from::get).toList();
    }
}
