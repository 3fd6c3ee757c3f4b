package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Files from public parser test suites, each with words that a person sees in it. */
class RealFilesTest {
    private static final Map<String, String> UNREADABLE =
            Map.of("docs/tika-testPassword4Spaces.pdf", "it is locked by a password");

    @TestFactory
    Stream<DynamicTest> everyExpectedWordIsRead() throws IOException {
        Path formats = Run.sharedData("formats");
        List<String> rows = Files.readAllLines(formats.resolve("EXPECT.tsv"));
        assertThat(rows).hasSizeGreaterThan(1);
        return rows.stream()
                .skip(1)
                .map(row -> row.split("\t"))
                .map(row -> DynamicTest.dynamicTest(row[0], () -> {
                    Run run = Run.of(formats.resolve(row[0]));
                    assertThat(run.skipped).isEmpty();
                    if (UNREADABLE.containsKey(row[0])) {
                        assertThat(run.documents.get(0).textProblem()).contains(UNREADABLE.get(row[0]));
                        return;
                    }
                    String text = run.documents.stream()
                            .map(document -> document.name() + "\n" + document.title() + "\n" + document.text())
                            .collect(Collectors.joining("\n"));
                    for (String word : Run.words(row[1])) {
                        assertThat(Normalizer.normalize(text, Normalizer.Form.NFC))
                                .as(row[0])
                                .containsPattern(asWord(word));
                    }
                }));
    }

    /** Whole, except in the scripts that put no spaces between words. */
    private static Pattern asWord(String word) {
        String letter = "[\\p{IsLatin}\\p{IsCyrillic}\\p{IsArabic}]";
        boolean isSpaced = Pattern.compile(letter).matcher(word).lookingAt();
        return Pattern.compile(
                isSpaced ? "(?<!" + letter + ")" + Pattern.quote(word) + "(?!" + letter + ")" : Pattern.quote(word));
    }
}
