package org.veilsearch.sdk.internal.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.util.Random;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.internal.text.Samples;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

class LanguageTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            English, Running, runs, The
            de,      Häusern, Haus, für
            FRENCH,  chevaux, cheval, même
            es,      canciones, canción, él
            cs,      městech, města, nebo
            russian, книгами, книга, и
            el,      ανθρώπους, άνθρωπος, και
            tr,      KİTAPLARI, kitaplar, İÇİN
            arabic,  الكتاب, كتاب, من
            fa,      کتابها, کتاب, از
            hi,      लडकों, लडके, और
            """)
    void inflectionsShareAStemAndStopWordsHaveNone(String language, String one, String other, String stopWord) {
        Stemmer stemmer = Language.named(language).newStemmer();

        assertThat(stem(stemmer, one)).isNotNull().isEqualTo(stem(stemmer, other));
        assertThat(stem(stemmer, stopWord)).isNull();
    }

    /** Stored indexes hold these stems, so a change needs a new name for the segments' format. A stop word has none. */
    @ParameterizedTest
    @CsvFileSource(resources = "/fixtures/2/stems.csv", numLinesToSkip = 1)
    void stemsAreThoseThatWereStored(String language, String word, @Nullable String stored) {
        assertThat(stem(Language.named(language).newStemmer(), word))
                .isEqualTo(stored == null ? null : new BytesRef(stored));
    }

    @Test
    void everyLanguageGivesFoldedStemsOfAnyWordWhateverItsCacheHolds() {
        String text = Samples.awkwardText(new Random(1), 3_000) + " " + "ж".repeat(128) + " " + "ж".repeat(9_000);
        for (String name : Language.names()) {
            Stemmer warm = Language.named(name).newStemmer();
            for (WordScanner scanner = ANALYSER.scan(text); scanner.next(); ) {
                BytesRef stem = warm.stem(text, scanner.start(), scanner.end());

                assertThat(stem)
                        .isEqualTo(stem(
                                Language.named(name).newStemmer(), text.substring(scanner.start(), scanner.end())));
                assertThat(stem == null ? 1 : stem.length)
                        .as("%s %s", name, scanner.word())
                        .isBetween(1, Terms.MAX_BYTES);
            }
        }
        assertThat(Language.names()).hasSize(39);
    }

    @Test
    void unicodeFormDoesNotMatterAndStemsAreFolded() {
        Stemmer english = Language.ENGLISH.newStemmer();
        Stemmer spanish = Language.named("spanish").newStemmer();

        assertThat(stem(english, "ﬁ" + (char) 0xAD + "ling")).isEqualTo(new BytesRef("file"));
        assertThat(stem(english, "Cafés")).isEqualTo(new BytesRef("cafe"));
        assertThat(stem(spanish, "e" + (char) 0x301 + "l")).isNull();
        assertThat(stem(Language.named("none").newStemmer(), "Thé")).isEqualTo(new BytesRef("the"));
        assertThat(stem(Language.named("yi").newStemmer(), "קינדער"))
                .isEqualTo(stem(Language.named("yi").newStemmer(), "קינד"));
        assertThat(stem(english, "prices")).isSameAs(english.stem("gas prices", 4, 10));
    }

    @Test
    void anUnknownNameListsTheKnownOnes() {
        assertThat(Language.named("EN")).isSameAs(Language.ENGLISH);
        assertThatThrownBy(() -> Language.named("klingon"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("klingon", "english", "yiddish", "none");
    }

    private static @Nullable BytesRef stem(Stemmer stemmer, String word) {
        return stemmer.stem(word, 0, word.length());
    }
}
