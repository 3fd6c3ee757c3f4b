package org.veilsearch.sdk.internal.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;
import static org.veilsearch.sdk.internal.text.Samples.NO_METADATA;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.sdk.internal.text.Samples;

class PlainTextTest {
    @Test
    void everyWordOfATextIsFoundAsTyped() {
        Random random = new Random(1);
        int searched = 0;
        for (int i = 0; i < 3_000; i++) {
            String text = Samples.awkwardText(random, 30);
            PlainText plain = new PlainText(ANALYSER, NO_METADATA, text);
            for (String word : text.split("[ \t]", -1)) {
                // A control inside a word cuts a query in two, a leading minus negates, and ^ and = can be syntax.
                boolean plainWord = word.chars().noneMatch(c -> Characters.isBlank((char) c))
                        && !word.startsWith("-")
                        && !word.contains("^")
                        && !word.contains("=");
                if (plainWord && !ANALYSER.words(word).isEmpty()) {
                    assertThat(QueryParser.parse(word, ANALYSER).holds(plain::has))
                            .as(word)
                            .isTrue();
                    searched++;
                }
            }
        }
        assertThat(searched).isGreaterThan(3_000);
    }

    @Test
    void anyValueIsFoundInItsFieldInQuotes() {
        Random random = new Random(2);
        for (int i = 0; i < 3_000; i++) {
            String value = "x " + Samples.awkwardText(random, 1 + random.nextInt(150));
            String mailbox = value.replace('@', ' ');
            Document document = Document.named(value)
                    .title(value)
                    .field("own", value)
                    .field("to", mailbox)
                    .build();
            PlainText plain = new PlainText(ANALYSER, Metadata.of(document), "");
            for (String field : List.of("", "subject:", "name:", "own:", "to:")) {
                String typed = field + '"' + (field.equals("to:") ? mailbox : value) + '"';
                assertThat(QueryParser.parse(typed, ANALYSER).holds(plain::has))
                        .as(typed)
                        .isTrue();
            }
        }
    }

    /** The oracle is a substring search, on an alphabet small enough for near misses. */
    @Test
    void aPhraseHoldsExactlyWhenItOccursAndThenItsTermsAreIndexed() {
        Random random = new Random(3);
        int found = 0;
        for (int i = 0; i < 10_000; i++) {
            List<String> alphabet = i % 2 == 0 ? List.of(" a", " b", " c") : List.of("日", "本", "𠮷");
            String text = sequence(random, alphabet, 12) + "。" + sequence(random, alphabet, 12);
            String sought = sequence(random, alphabet, 3 + random.nextInt(2));
            Condition.Phrase phrase = (Condition.Phrase) QueryParser.parse('"' + sought + '"', ANALYSER);
            // Punctuation does not break a phrase, but it does break an unspaced word.
            boolean occurs = (i % 2 == 0 ? text.replace("。", "") : text).contains(sought);

            assertThat(new PlainText(ANALYSER, NO_METADATA, text).has(phrase)).isEqualTo(occurs);
            if (occurs) {
                assertThat(ANALYSER.terms(NO_METADATA, text)).containsAll(phrase.terms());
                found++;
            }
        }
        assertThat(found).isBetween(1_000, 9_000);
    }

    @Test
    void aLongWordIsFoundWholeInAPhraseAndByItsStart() {
        String word = "ж".repeat(200);
        PlainText plain = new PlainText(ANALYSER, NO_METADATA, "see " + word + "1");

        for (String typed : List.of(word + "1", "see-" + word + "1", "ж".repeat(110) + "*", "-" + word + "2")) {
            assertThat(QueryParser.parse(typed, ANALYSER).holds(plain::has)).isTrue();
        }
    }

    @Test
    void anyLineOfRealMailIsFoundInQuotesByIndexAndPlaintext() throws IOException {
        Random random = new Random(4);
        int searched = 0;
        for (String mail : Samples.enronMails()) {
            List<String> lines = mail.lines().toList();
            String line = lines.get(random.nextInt(lines.size())).replace('"', ' ');
            if (line.length() > 1_000 || ANALYSER.words(line).size() < 2) {
                continue;
            }
            Condition.Phrase phrase = (Condition.Phrase) QueryParser.parse('"' + line + '"', ANALYSER);
            PlainText plain = new PlainText(ANALYSER, NO_METADATA, mail);
            Set<String> terms = ANALYSER.terms(NO_METADATA, mail);

            assertThat(plain.has(phrase)).as(line).isTrue();
            assertThat(terms).containsAll(phrase.terms());
            assertThat(plain.snippet(phrase).highlights()).isNotEmpty();
            searched++;
        }
        assertThat(searched).isGreaterThan(1_000);
    }

    private static String sequence(Random random, List<String> alphabet, int length) {
        StringBuilder sequence = new StringBuilder();
        for (int i = 0; i < length; i++) {
            sequence.append(alphabet.get(random.nextInt(alphabet.size())));
        }
        return sequence.toString();
    }
}
