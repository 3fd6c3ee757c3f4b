package org.veilsearch.sdk.internal.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;
import static org.veilsearch.sdk.internal.text.Samples.NO_METADATA;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.text.Samples;

class SnippetTest {
    private static final String FILLER = "filler ".repeat(60);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            strasse            | Die Straße.             | Die [Straße].
            enron              | Enron's plan            | [Enron]'s plan
            pipe*              | a Pipeline, a pipe      | a [Pipeline], a [pipe]
            "natural gas" gas  | gas or natural   gas    | [gas] or [natural gas]
            "a a"              | a a a b a               | [a a a] b a
            gas OR -oil        | gas and oil             | [gas] and oil
            -(coal -gas)       | gas and coal            | [gas] and coal
            subject:gas        | gas                     | gas
            京都               | 東京都に住む            | 東[京都]に住む
            ガス               | ｶﾞｽ料金                  | [ｶﾞｽ]料金
            """)
    void highlightsTheOriginalText(String query, String text, String expected) {
        assertThat(marked(snippet(query, text))).isEqualTo(expected);
    }

    @Test
    void prefersThePlaceWithMostOfTheQueryAndCutsBetweenWords() {
        Snippet snippet = snippet("gas price", "gas gas gas " + FILLER + "the price\r\n\tof gas " + FILLER + "price");

        assertThat(marked(snippet)).matches("(filler )+the \\[price] of \\[gas]( filler)+");
        assertThat(snippet.text()).hasSizeBetween(150, 160);
    }

    @Test
    void measuresDistanceAfterCollapsingSpace() {
        assertThat(marked(snippet("gas price", "gas" + " ".repeat(500) + "price\n")))
                .isEqualTo("[gas] [price]");
    }

    @Test
    void givesTheStartWhenNothingMatches() {
        assertThat(marked(snippet("gas", "\n  First " + FILLER))).matches("First( filler){22}");
        assertThat(snippet("gas", " \n")).isEqualTo(new Snippet("", List.of()));
    }

    @Test
    void cutsAMatchThatIsLongerThanTheLine() {
        String word = "x".repeat(400);

        assertThat(marked(snippet(word, FILLER + word))).isEqualTo("[" + "x".repeat(160) + "]");
    }

    @Test
    void neverSplitsASurrogatePair() {
        for (String gap : List.of("", ".", "..")) {
            String text = snippet("gas", "😀".repeat(200) + gap + "gas" + "😀".repeat(200))
                    .text();

            assertThat(text).matches("(😀)+\\.*gas(😀)+");
        }
    }

    @Test
    void isAlwaysOneCleanLineWithOrderedHighlights() {
        Random random = new Random(1);
        Condition query = QueryParser.parse("gas OR oi* OR 日本 OR \"a s\" OR 𠮷 OR tm", ANALYSER);
        for (int i = 0; i < 5_000; i++) {
            String text = Samples.awkwardText(random, random.nextInt(400));
            PlainText plain = new PlainText(ANALYSER, NO_METADATA, text);
            Snippet snippet = plain.snippet(query);

            assertThat(snippet.text())
                    .hasSizeLessThanOrEqualTo(160)
                    .doesNotContainPattern("\\R|\\p{Cc}|  |^ | $")
                    .isEqualTo(new String(snippet.text().getBytes(UTF_8), UTF_8));
            assertThat(!snippet.highlights().isEmpty()).as(text).isEqualTo(query.holds(plain::has));
            int previousEnd = -1;
            for (Snippet.Span span : snippet.highlights()) {
                assertThat(span.start()).isStrictlyBetween(previousEnd, span.end());
                previousEnd = span.end();
            }
            assertThat(previousEnd).isLessThanOrEqualTo(snippet.text().length());
        }
    }

    private static Snippet snippet(String query, String text) {
        return new PlainText(ANALYSER, NO_METADATA, text).snippet(QueryParser.parse(query, ANALYSER));
    }

    private static String marked(Snippet snippet) {
        StringBuilder marked = new StringBuilder(snippet.text());
        for (int i = snippet.highlights().size() - 1; i >= 0; i--) {
            Snippet.Span span = snippet.highlights().get(i);
            marked.insert(span.end(), ']').insert(span.start(), '[');
        }
        return marked.toString();
    }
}
