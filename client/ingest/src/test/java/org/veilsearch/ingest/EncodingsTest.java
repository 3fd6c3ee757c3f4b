package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Document;

/** However a text was saved, it gives the same words. All people here are fictional. */
class EncodingsTest {
    private static final List<String> UNICODE = List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "windows-1252 x-MacRoman IBM850 ISO-8859-15|Le contrat a été signé hier à Genève, après le dîner",
                "windows-1252|The price is £5 or €6",
                "windows-1252|café",
                "windows-1252|It’s the buyer’s problem",
                "windows-1252|Let’s meet at the café, José’s there",
                "windows-1252|Je n’ai pas d’autre solution pour l’instant",
                "windows-1252 x-MacRoman IBM850|El niño comió aquí también, después de la reunión",
                "windows-1250 ISO-8859-2|Proszę o przesłanie faktury za październik, dziękuję",
                "windows-1251 KOI8-R IBM866|Договор поставки подписан вчера вечером",
                "windows-1253|Το συμβόλαιο υπογράφηκε χθες το βράδυ",
                "windows-1254|Sözleşme dün akşam imzalandı, teşekkürler",
                "windows-1255|החוזה נחתם אתמול בערב במשרד",
                "windows-1256|تم توقيع العقد مساء أمس في المكتب",
                "Shift_JIS EUC-JP ISO-2022-JP|契約書は昨日の夜に署名されました",
                "GBK|合同已于昨天晚上在办公室签署",
                "Big5|合約已於昨天晚上在辦公室簽署",
                "EUC-KR|계약서는 어제 저녁에 서명되었습니다"
            })
    void textAndHtml(String legacyCharsets, String sentence) throws IOException {
        String html = "<!DOCTYPE html>\n<html><style>p{color:red}</style>\n<p>" + sentence + "</p>\n<p>" + sentence
                + "</p>\n";
        List<String> words = Run.words(sentence + " " + sentence);
        assertSameWords("a.txt", sentence + "\n" + sentence + "\n", legacyCharsets, words);
        assertSameWords("a.html", html, legacyCharsets, words);
        assertSameWords("page", html, legacyCharsets, words);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", "|"})
    void csv(String separator) throws IOException {
        String table = "name~city~units~price\nJosé~\"São Paulo, SP\"~12~34\n\nFrançois~\"Besançon\nEst\"~5~\"6,50\"\n"
                .replace("~", separator);
        List<String> words =
                List.of("name city units price José São Paulo SP 12 34 François Besançon Est 5 6,50".split(" "));
        assertSameWords("a.csv", table, "windows-1252 x-MacRoman IBM850", words);
        assertSameWords("a.csv", "sep=" + separator + "\n" + table, "windows-1252", words);
        assertThat(Run.words(Run.read(folder.resolve("a.csv"), "Stock, by city; draft\n" + table)
                        .text()))
                .endsWith(words.toArray(String[]::new));
    }

    private void assertSameWords(String name, String clean, String legacyCharsets, List<String> words)
            throws IOException {
        for (String lineEnd : LINE_ENDS) {
            String text = clean.replace("\n", lineEnd);
            Map<String, byte[]> variants = new LinkedHashMap<>();
            for (String charset : UNICODE) {
                // Without a mark, Tika knows UTF-16 only by the zeros that spaces and Latin letters have in it.
                if (!charset.startsWith("UTF-16") || clean.chars().allMatch(c -> c < 0x3000)) {
                    variants.put(charset, text.getBytes(Charset.forName(charset)));
                }
                variants.put(charset + " with a mark", ("\uFEFF" + text).getBytes(Charset.forName(charset)));
            }
            for (String charset : legacyCharsets.split(" ", -1)) {
                variants.put(charset, text.getBytes(Charset.forName(charset)));
            }
            for (Map.Entry<String, byte[]> variant : variants.entrySet()) {
                Document document = Run.read(folder.resolve(name), variant.getValue());
                assertThat(Run.words(document.text()))
                        .as("%s in %s", name, variant.getKey())
                        .isEqualTo(words);
                assertThat(document.textProblem()).isEmpty();
            }
        }
    }

    @Test
    void aCodePageIsFoundAfterALongAsciiStart() throws IOException {
        String text = "plain old text\n".repeat(30_000) + "Договор поставки подписан вчера вечером";
        assertThat(Run.read(folder.resolve("a.txt"), text.getBytes(Charset.forName("windows-1251")))
                        .text())
                .endsWith("подписан вчера вечером");
    }

    @Test
    void aStrayByteSpoilsOnlyItsOwnWord() throws IOException {
        String mixed = new String("Größe über ".getBytes(UTF_8), ISO_8859_1) + "café";
        assertThat(Run.read(folder.resolve("a.txt"), mixed.getBytes(ISO_8859_1)).text())
                .isEqualTo("Größe über caf\uFFFD");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 600})
    void zeroBytesAfterATextDoNotHideIt(int zeros) throws IOException {
        Document document =
                Run.read(folder.resolve("a.txt"), "A line of plain text\nand then another one" + "\0".repeat(zeros));
        assertThat(Run.words(document.text())).contains("plain", "one");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void aStrayZeroByteDoesNotMakeTextUtf16(String charset) throws IOException {
        String clean = "Le café est prêt.\nSecond line\n";
        for (int at = 0; at <= clean.length(); at++) {
            String text = clean.substring(0, at) + "\0" + clean.substring(at);
            assertThat(Run.read(folder.resolve("a.txt"), text.getBytes(Charset.forName(charset)))
                            .text())
                    .contains(at < 18 ? "Second line" : "Le caf");
        }
    }

    @Test
    void htmlGivesWhatABrowserShows() throws IOException {
        Document page = Run.read(
                folder.resolve("a.html"),
                "<title>The\n plan</title><script>hidden()</script><b>W</b>ord&nbsp;caf&eacute;<br>next<table><td>1<td>2</table><img alt=chart>");
        assertThat(page.title()).isEqualTo("The plan");
        assertThat(Run.words(page.text())).containsExactly("Word", "café", "next", "1", "2", "chart");
    }

    @Test
    void randomBytesAreNoText() throws IOException {
        Random random = new Random(3);
        for (int i = 0; i < 50; i++) {
            byte[] noise = new byte[500 + random.nextInt(20_000)];
            random.nextBytes(noise);
            Document document = Run.read(folder.resolve("noise"), noise);
            assertThat(document.text()).isEmpty();
            assertThat(document.textProblem()).contains("it is in a format whose text cannot be read");
        }
    }
}
