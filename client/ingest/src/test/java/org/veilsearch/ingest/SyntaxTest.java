package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Document;

/** Text in a syntax gives the words that its reader would see. All people here are fictional. */
class SyntaxTest {
    private static final String ODF = "urn:oasis:names:tc:opendocument:xmlns:";

    @TempDir
    Path folder;

    private List<String> words(String name, String content) throws IOException {
        Document document = Run.read(folder.resolve(name), content);
        assertThat(document.textProblem()).isEmpty();
        return Run.words(document.text());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "a.json|[\"caf\\u00e9\\nnext\", \"C:\\\\new\"]|café next C new",
                "a.log|{\"k\": \"\\u0416\\u0443\\u043a\\tend\"}|k Жук end",
                "a.txt|C:\\new\\table|C new table",
                "a.xml|<r id='7' xmlns='urn:x'><code>Malm&#xF6;</code><b>two</b><c><![CDATA[a<b]]></c></r>|7 Malmö two a b",
                "a.xml|<r><p>un<i>broken</i> & not closed|unbroken not closed",
                "a.xhtml|<html><head><title/><script src='a'/></head><body><textarea/>seen</body></html>|seen",
                "a.doc|<div>Gas</div><div>m&egrave;tre</div>|Gas mètre",
                "a.html|<my-card>one</my-card><my-card>two</my-card><legend>three</legend>four|one two three four",
                "a.html|<p>Weatherby<sup>12</sup> and H<sub>2</sub>O|Weatherby12 and H2O Weatherby",
                "a.html|<ruby>東<rp>(</rp><rt>とう</rt><rp>)</rp>京</ruby>|東京 とう",
                "a.md|A page starts with <html> and a PDF with %PDF-1.4.|A page starts with html and a PDF with PDF 1.4",
                "a.log|all \033[1;32mpassed\033[0m tests|all passed tests",
                "a.txt|BM and MZ are initials|BM and MZ are initials"
            })
    void givesTheWords(String name, String content, String expected) throws IOException {
        assertThat(words(name, content)).containsExactly(expected.split(" "));
    }

    @Test
    void calendarEntriesAndContactsAreUnfoldedAlsoInMail() throws IOException {
        String entry =
                "BEGIN:VCALENDAR\r\nATTENDEE;CN=Ines Varga:mailto:i@example.org\r\nSUMMARY:subco\r\n ntractor\\nlist\r\n";
        assertThat(words("a.ics", entry)).contains("Ines", "Varga", "subcontractor", "list");
        assertThat(words("a.eml", "Content-Type: text/calendar\n\n" + entry)).contains("subcontractor", "list");
        assertThat(
                        words(
                                "a.vcf",
                                "BEGIN:VCARD\nN;CHARSET=windows-1251;ENCODING=QUOTED-PRINTABLE:=C8=E2=\n=E0=ED;Lee\nPHOTO;ENCODING=b:AAAA\n BBBB\n"))
                .containsExactly("VCARD", "Иван", "Lee");
    }

    @Test
    void flatOpenDocumentGivesTextValuesAndWordsWithoutTheirReadingAids() throws IOException {
        String body = "<office:spreadsheet><table:table table:name='Budget'><table:table-row>"
                + "<table:table-cell office:value='48250'><text:p>48,250.00</text:p></table:table-cell>"
                + "<table:table-cell office:date-value='2024-03-15'><text:p>15/03/24</text:p></table:table-cell>"
                + "<table:table-cell><text:p><text:ruby><text:ruby-base>東</text:ruby-base><text:ruby-text>とう</text:ruby-text></text:ruby>京</text:p></table:table-cell>"
                + "</table:table-row></table:table></office:spreadsheet>";
        String flat = "<?xml version='1.0'?><office:document xmlns:office='" + ODF + "office:1.0' xmlns:text='" + ODF
                + "text:1.0' xmlns:table='" + ODF
                + "table:1.0' office:mimetype='application/vnd.oasis.opendocument.spreadsheet'><office:body>" + body
                + "</office:body></office:document>";
        List<String> zipped = Run.words(Run.read(folder.resolve("a.ods"), OfficeTest.openDocument("", body, ""))
                .text());
        assertThat(words("a.fods", flat))
                .contains("Budget", "48,250.00", "48250", "2024", "東京")
                .isEqualTo(zipped);
    }

    @ParameterizedTest
    @ValueSource(strings = {"testWORD2003.xml", "testWORD_2006ml.xml", "testEXCEL2003.xml"})
    void officeXmlGivesNoMarkup(String name) throws IOException {
        Document document = Run.read(folder.resolve("a.doc"), Run.tikaFile(name));
        assertThat(Run.words(document.text())).hasSizeBetween(10, 1000).doesNotContain("schemas");
    }
}
