package org.veilsearch.sdk.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactTermsTest {
    @Test
    void differentValuesHaveDifferentTermsThatAnIndexCanHold() {
        Random random = new Random(1);
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < 5_000; i++) {
            String value = Samples.awkwardText(random, i % 10 == 0 ? 150 : random.nextInt(3));
            String term = Terms.exact("own", value);
            byte[] bytes = term.getBytes(StandardCharsets.UTF_8);

            assertThat(values.computeIfAbsent(term, unused -> value)).isEqualTo(value);
            assertThat(bytes.length).isLessThanOrEqualTo(Terms.MAX_BYTES);
            assertThat(new String(bytes, StandardCharsets.UTF_8))
                    .isEqualTo(term)
                    .startsWith(":")
                    .doesNotStartWith(":own:");
        }
    }

    @Test
    void aValueCannotPoseAsAnothersEscapeOrShortenedTerm() {
        for (String value : List.of("a".repeat(300), String.valueOf((char) 0xD800))) {
            String term = Terms.exact("own", value);

            assertThat(Terms.exact("own", term.substring(Terms.exact("own", "").length())))
                    .isNotEqualTo(term);
        }
    }

    @Test
    void ownFieldsAndKeywordsGiveThemAndBuiltInFieldsDoNot() {
        Metadata metadata = new Metadata(
                "n",
                "t",
                Instant.EPOCH,
                Map.of("own", List.of("A", "a "), "to", List.of("bo")),
                List.of("see\tProject:X:1 plain", "subject:s", "https://example.org", "empty:"));

        assertThat(ANALYSER.exactTerms(metadata))
                .containsExactlyInAnyOrder(
                        Terms.exact("own", "A"), Terms.exact("own", "a "), Terms.exact("project", "X:1"));
    }
}
