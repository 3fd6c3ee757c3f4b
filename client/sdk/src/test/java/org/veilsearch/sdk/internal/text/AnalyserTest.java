package org.veilsearch.sdk.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.sdk.internal.text.Samples.ANALYSER;
import static org.veilsearch.sdk.internal.text.Samples.NO_METADATA;

import com.ibm.icu.text.Normalizer2;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.Document;

/** The people are fictional. */
class AnalyserTest {
    private static final String FROZEN =
            "Collections depend on version 1: a change needs a new version, not a new answer";

    @Test
    void version1GivesTheseTermsForADocument() {
        Document document = Document.named("q3_report.xlsx")
                .title("Ann's Café")
                .text("Straße, end.Next 東京都 smith-jones")
                .keyword("Urgent")
                .field("from", "Ann Lee <a.lee@mail.example.org>")
                .field("to", "bo@example.net")
                .field("matter", " A-123  Zürich ")
                .build();

        assertThat(termsOf(document)).as(FROZEN).containsExactlyInAnyOrder("""
                q3|report|xlsx|:name:q3|:name:report|:name:xlsx|ann|cafe|:subject:ann|:subject:cafe|\
                strasse|end|next|東|京|都|東京|京都|smith|jones|urgent|\
                :from:a.lee@mail.example.org|:from:mail.example.org|:from:example.org|\
                :from:ann|:from:lee|:from:a|:from:mail|:from:example|\
                :to:bo@example.net|:to:example.net|:to:bo|:to:example|:matter:a-123 zurich""".split("\\|", -1));
    }

    /** Fails when an upgrade of Lucene or ICU changes what any character does. */
    @Test
    void version1TreatsEveryCharacterAsItAlwaysHas() {
        MessageDigest digest = Primitives.sha256();
        for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
            String character = Character.toString(codePoint);
            String text = "a" + character + "b " + character + character;
            digest.update((ANALYSER.words(text) + ANALYSER.whole(text)).getBytes(UTF_8));
        }
        assertThat(HexFormat.of().formatHex(digest.digest()))
                .as(FROZEN)
                .isEqualTo("f7adf3a386fd204fd5d3614b369246f1ca4ddc459f677a037bfb6c46a2fd5499");
    }

    @Test
    void version1TreatsAwkwardSequencesAsItAlwaysHas() {
        MessageDigest digest = Primitives.sha256();
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            Document document = Document.named("n")
                    .text(Samples.awkwardText(random, 40))
                    .field("from", Samples.awkwardText(random, 12))
                    .field("own", Samples.awkwardText(random, 12))
                    .build();
            digest.update(new TreeSet<>(termsOf(document)).toString().getBytes(UTF_8));
        }
        assertThat(HexFormat.of().formatHex(digest.digest()))
                .as(FROZEN)
                .isEqualTo("639e2ffa5213ffb7a54458bc6cee4fcb28fc9ca7cfae401c00c34800d599a247");
    }

    @Test
    void refusesAnUnknownVersion() {
        assertThat(Analyser.ofVersion(Analyser.LATEST).version()).isEqualTo(Analyser.LATEST);
        assertThatThrownBy(() -> Analyser.ofVersion(Analyser.LATEST + 1))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContaining("Upgrade");
    }

    @Test
    void theAsciiPathAgreesWithTheGeneralOne() {
        List<String> texts = new ArrayList<>();
        for (char first = 0; first < 128; first++) {
            for (char second = 0; second < 128; second++) {
                texts.add("x" + first + second + " y");
            }
        }
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            texts.add(Samples.awkwardText(random, 12));
        }
        texts.forEach(text -> assertThat(trace(text, true)).as(text).isEqualTo(trace(text, false)));
    }

    @Test
    void theAsciiPathAgreesWithTheGeneralOneOnRealMail() throws IOException {
        assertThat(Samples.enronMails())
                .hasSize(2_000)
                .allSatisfy(mail -> assertThat(trace(mail, true)).isEqualTo(trace(mail, false)));
    }

    @Test
    void canonicalFormsGiveTheSameTerms() {
        Random random = new Random(3);
        for (int i = 0; i < 20_000; i++) {
            String text = Samples.awkwardText(random, 8);
            for (Normalizer2 form : List.of(Normalizer2.getNFCInstance(), Normalizer2.getNFDInstance())) {
                assertThat(ANALYSER.words(form.normalize(text))).as(text).isEqualTo(ANALYSER.words(text));
                assertThat(ANALYSER.whole(form.normalize(text))).as(text).isEqualTo(ANALYSER.whole(text));
            }
        }
    }

    @Test
    void onlyInvisibleCharactersAndOneLineBreakLeaveAWordWhole() {
        String softHyphen = Character.toString(0xAD);
        String zeroWidthSpace = Character.toString(0x200B);

        assertThat(ANALYSER.words("pipe" + softHyphen + "line")).containsExactly("pipeline");
        assertThat(ANALYSER.words("gas" + zeroWidthSpace + "oil")).containsExactly("gas", "oil");
        assertThat(ANALYSER.words("東\n京\r\n都" + zeroWidthSpace + "庁")).containsExactly("東京都庁");
        assertThat(ANALYSER.words("東\n\n京 都's庁")).containsExactly("東", "京", "都", "庁");
    }

    @Test
    void longTermsAreShortenedAndStayDistinct() {
        assertThat(Terms.of("", "a".repeat(255))).isEqualTo("a".repeat(255));
        // The hash is the start of: printf 'a%.0s' $(seq 256) | sha256sum
        assertThat(Terms.of("", "a".repeat(256)))
                .as(FROZEN)
                .isEqualTo("a".repeat(220) + "…02d7160d77e18c6447be80c2e355c7ed");
        for (String letter : List.of("a", "ж", "ḁ", "अ", "𐌲")) {
            String start = "x" + letter.repeat(300);
            Set<String> terms = termsOf(Document.named("-")
                    .text(start + "1 " + start + "2")
                    .field("id", start + "1")
                    .field("id", start + "2")
                    .build());
            assertThat(terms).hasSize(4).allSatisfy(AnalyserTest::isStorable);
        }
    }

    @Test
    void everyTermSurvivesUtf8AndOnlyFieldTermsStartWithAColon() {
        Random random = new Random(4);
        for (int i = 0; i < 2_000; i++) {
            String text = ":" + Samples.awkwardText(random, 1 + random.nextInt(200));
            assertThat(ANALYSER.terms(NO_METADATA, text)).noneMatch(term -> term.startsWith(":"));
            assertThat(termsOf(Document.named(text)
                            .field("to", text)
                            .field("own", text)
                            .build()))
                    .allSatisfy(AnalyserTest::isStorable);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Ann@Example.ORG                            | ann@example.org
            "Lee, Ann" <ann@example.org>               | ann@example.org
            ann@example.org (Ann Lee)                  | ann@example.org
            'ann@example.org'                          | ann@example.org
            Ann < ann@example.org >                    | ann@example.org
            Ann <mailto:ann@example.org>               | ann@example.org
            Ann [SMTP:ann@example.org]                 | ann@example.org
            Ann <ann@example.org                       | ann@example.org
            "<bo@example.org>" <o'lee+x@example.org>   | o'lee+x@example.org
            Ann Lee </O=EXAMPLE/CN=ALEE>               | ~~
            undisclosed-recipients:;                   | ~~
            Ann @ home                                 | ~~
            <>                                         | ~~
            """)
    void findsTheAddressInAMailbox(String value, String address) {
        assertThat(ANALYSER.mailbox(value).address()).isEqualTo(address);
    }

    @Test
    void aMailboxNameIsSplitAsAnyTextIs() {
        assertThat(termsOf(Document.named("-").field("from", "Acme™").build()))
                .containsExactlyInAnyOrder(":from:acme", ":from:tm");
    }

    @Test
    void anAbsurdDomainGivesBoundedTerms() {
        assertThat(termsOf(Document.named("-")
                        .field("from", "a@" + "b.".repeat(50_000) + "org")
                        .build()))
                .hasSizeLessThan(140);
    }

    private static void isStorable(String term) {
        byte[] bytes = term.getBytes(UTF_8);
        assertThat(bytes.length).isBetween(1, Terms.MAX_BYTES);
        assertThat(new String(bytes, UTF_8)).isEqualTo(term);
    }

    private static Set<String> termsOf(Document document) {
        return ANALYSER.terms(Metadata.of(document), document.text());
    }

    private static List<String> trace(String text, boolean asciiFastPath) {
        List<String> trace = new ArrayList<>();
        WordScanner scanner = new WordScanner(text, asciiFastPath);
        while (scanner.next()) {
            trace.add(scanner.word() + " " + scanner.start() + " " + scanner.end() + " " + scanner.joined());
        }
        return trace;
    }
}
