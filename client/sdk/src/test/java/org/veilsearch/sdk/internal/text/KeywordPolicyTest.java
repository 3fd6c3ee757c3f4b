package org.veilsearch.sdk.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.PlainText;
import org.veilsearch.sdk.internal.query.QueryParser;

/** The people are fictional. */
class KeywordPolicyTest {
    private static final Document MAIL = Document.named("mail.eml")
            .keyword("Urgent")
            .field("from", "Ann Lee <Ann@example.org>")
            .title("Re: the Budget review")
            .text("The the the zinc oil gas gas, an audit of the budget. Coal may be urgent.")
            .build();

    @Test
    void choosesInOrderOfPriorityAndDoesNotPad() {
        List<String> all = List.of(
                "urgent", "audit", "may", ":from:ann@example.org", "budget", "review", "gas", "zinc", "oil", "coal");
        for (int count = 1; count < 14; count++) {
            KeywordPolicy policy = KeywordPolicy.of(count, List.of("fraud", "AUDIT", "May"), ANALYSER);
            assertThat(choose(policy, MAIL)).isEqualTo(all.subList(0, Math.min(count, all.size())));
        }
    }

    @Test
    void choosesBigramsFromUnspacedText() {
        assertThat(choose(policy(2), Document.ofText("-", "京都、東京、東京"))).containsExactly("東京", "京都");
    }

    @Test
    void anEmptyDocumentHasNoKeywords() {
        assertThat(choose(policy(16), Document.named("-").field("from", "Ann").build()))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"the", "Straße", "top secret", "A-123", "東京都", "ann@example.org", "Project:X-1", "10:30"})
    void aGivenKeywordIsFoundAsTyped(String keyword) {
        Document document = MAIL.toBuilder().keyword(keyword).build();
        List<String> chosen = choose(policy(5), document);
        Condition query = QueryParser.parse(keyword, ANALYSER);

        assertThat(query.holds(leaf -> chosen.containsAll(
                        leaf instanceof Condition.Phrase phrase
                                ? phrase.terms()
                                : List.of(((Condition.Term) leaf).term()))))
                .isTrue();
        assertThat(query.holds(new PlainText(ANALYSER, Metadata.of(document), document.text())::has))
                .isTrue();
    }

    @Test
    void chosenTermsAreDistinctTermsOfTheDocument() {
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            Document document = Document.named("-")
                    .keyword("k " + Samples.awkwardText(random, 3))
                    .title(Samples.awkwardText(random, 6))
                    .field("from", Samples.awkwardText(random, 8))
                    .text(Samples.awkwardText(random, 60))
                    .build();
            assertThat(choose(KeywordPolicy.of(16, List.of("oil", "日本"), ANALYSER), document))
                    .hasSizeBetween(1, 16)
                    .doesNotHaveDuplicates()
                    .isSubsetOf(ANALYSER.terms(Metadata.of(document), document.text()));
        }
    }

    @Test
    void theStopListIsSpelledAsTermsAre() {
        assertThat(policy(1).stopList())
                .doesNotHaveDuplicates()
                .allSatisfy(word -> assertThat(ANALYSER.words(word)).containsExactly(word));
    }

    @Test
    void refusesWhatCouldNotBeFound() {
        assertThatThrownBy(() ->
                        choose(policy(2), MAIL.toBuilder().keyword("top secret").build()))
                .isInstanceOf(VeilsearchException.class)
                .hasMessageContainingAll("mail.eml", "3 search terms", "takes 2", "fewer");
        assertThatThrownBy(
                        () -> choose(policy(2), MAIL.toBuilder().keyword("!\n!").build()))
                .isInstanceOf(VeilsearchException.class)
                .hasMessageContaining("keyword '! !' has no letter");
        assertThatThrownBy(() -> KeywordPolicy.of(2, List.of("?"), ANALYSER))
                .isInstanceOf(VeilsearchException.class)
                .hasMessageContaining("watch word '?'");
        assertThatIllegalArgumentException().isThrownBy(() -> policy(0));
    }

    private static KeywordPolicy policy(int count) {
        return KeywordPolicy.of(count, List.of(), ANALYSER);
    }

    private static List<String> choose(KeywordPolicy policy, Document document) {
        return policy.choose(ANALYSER, Metadata.of(document), document.text());
    }
}
