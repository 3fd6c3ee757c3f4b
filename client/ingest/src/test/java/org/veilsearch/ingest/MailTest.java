package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Document;

/** All people here are fictional. */
class MailTest {
    @TempDir
    Path folder;

    private Document mail(String message) throws IOException {
        return Run.read(folder.resolve("a.eml"), message);
    }

    static String multipart(String subtype, String... parts) {
        return "Content-Type: multipart/" + subtype + "; boundary=b\n\nunseen\n--b\n" + String.join("\n--b\n", parts)
                + "\n--b--\n";
    }

    static String base64(byte[] bytes) {
        return "Content-Transfer-Encoding: base64\n\n" + Base64.getMimeEncoder().encodeToString(bytes);
    }

    @Test
    void typesInCapitalsAreUnderstoodInTurkey() throws IOException {
        Locale usual = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            String part = "Content-Type: TEXT/PLAIN\nContent-Transfer-Encoding: QUOTED-PRINTABLE\n\ntur=62ine";
            assertThat(mail(multipart("MIXED", part).replace("multipart", "MULTIPART"))
                            .text())
                    .isEqualToIgnoringNewLines("turbine");
        } finally {
            Locale.setDefault(usual);
        }
    }

    @Test
    void theHeaderDescribesTheDocument() throws IOException {
        Document mail = mail("""
                From: "Lee, Ann" <ann@example.org>
                To: =?utf-8?Q?M=C3=BCller,_J=C3=B6rg?= <jm@example.org>, team: a%b1@example.org;
                Cc: Zoë <zoe@example.org>
                Bcc: Zoë <zoe@example.org>, hidden@example.org
                Subject: =?utf-8?B?Y2Fmww==?=
                 =?UTF-8?B?qQ?= budget
                Date: Tue, 1 May 2001 09:30:00 -0700 (PDT)

                Hello
                """);
        assertThat(mail.title()).isEqualTo("café budget");
        assertThat(mail.date()).isEqualTo("2001-05-01T16:30:00Z");
        assertThat(mail.text()).isEqualTo("Hello\n");
        assertThat(mail.source()).isPresent();
        assertThat(mail.fields())
                .isEqualTo(Map.of(
                        "cc", List.of("Zoë <zoe@example.org>"),
                        "bcc", List.of("Zoë <zoe@example.org>", "hidden@example.org"),
                        "from", List.of("Lee, Ann <ann@example.org>"),
                        "to",
                                List.of(
                                        "Müller, Jörg <jm@example.org>",
                                        "a%b1@example.org",
                                        "Zoë <zoe@example.org>",
                                        "hidden@example.org")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Date: Sun, 1 May 2001 16:30:00 +0000",
                "Date: 1 May 01 12:30 EDT",
                "Date: Tue, 1 May 2001 09:30:00 PDT (Pacific)",
                "Date: Tue May  1 16:30:00 2001",
                "Date: 2001-05-01T18:30:00+02:00",
                "Date: Mon, 1 Jan 0001 00:00:00 +0000\nReceived: by example.org; 1 May 2001 16:30:00 GMT"
            })
    void readsDatesAsTheyAreWritten(String header) throws IOException {
        assertThat(mail(header + "\n\nx").date()).isEqualTo("2001-05-01T16:30:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "gb2312,GBK,施氏食狮史",
        "iso-2022-jp,x-windows-iso2022jp,髙①㈱",
        "iso-8859-2,iso-8859-2,łąka",
        "gb2312,UTF-8,合同签署",
        "iso-8859-1,UTF-8,Größe",
        "utf-8,windows-1252,Größe",
        "us-ascii,windows-1252,Größe",
        "no such,UTF-8,Größe",
        "iso-8859-1,windows-1252,œuvre"
    })
    void aCharsetLabelCountsOnlyWhereItFits(String label, String actual, String word) throws IOException {
        assertThat(mail("Content-Type: text/plain; charset=\"" + label + "\"\n"
                                + base64(word.getBytes(Charset.forName(actual))))
                        .text())
                .isEqualTo(word);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "filename=\"résumé.txt\"",
                "filename*=iso-8859-1''r%E9sum%E9.txt",
                "filename*0*=utf-8'fr'r%C3; filename*1*=%A9sum%C3%A9; filename*2=.txt",
                "filename=\"=?utf-8?Q?r=C3=A9sum=C3=A9.txt?=\""
            })
    void anAttachmentGivesItsNameAndText(String parameter) throws IOException {
        Document mail =
                mail(multipart("mixed", "\nbody", "Content-Disposition: attachment; " + parameter + "\n\ninside"));
        assertThat(mail.text()).isEqualTo("body\nrésumé.txt\ninside\n");
    }

    @Test
    void anAlternativeCountsOnlyIfItSaysMore() throws IOException {
        String html = "Content-Type: text/html\n\n<p>the <b>offer</b>";
        assertThat(Run.words(mail(multipart("alternative", "\nthe offer", html)).text()))
                .containsExactly("the", "offer");
        assertThat(Run.words(mail(multipart("alternative", "\nsee HTML", html)).text()))
                .containsExactly("see", "HTML", "the", "offer");
    }

    @Test
    void aForwardedMailIsOnlyText() throws IOException {
        Document mail = mail("Subject: outer\n"
                + multipart("mixed", "Content-Type: message/rfc822\n\nSubject: inner\nFrom: bo@example.org\n\nwords"));
        assertThat(mail.title()).isEqualTo("outer");
        assertThat(mail.fields()).isEqualTo(Map.of("has", List.of("attachment")));
        assertThat(mail.text()).isEqualTo("inner\nbo@example.org\nwords\n");
    }

    @Test
    void aBadAttachmentIsNamedAndHidesNoOtherButALogoIsNoProblem() throws IOException {
        Document mail = mail(multipart(
                "mixed",
                "Content-Type: image/png; name=logo.png\n" + base64(new byte[] {1, 2, 3}),
                "Content-Type: application/pdf; name=bad.pdf\n\n%PDF-1.4 and no more",
                "Content-Type: application/zip; name=good.zip\n"
                        + base64(ArchiveTest.zip("note.txt", "zipped".getBytes(UTF_8)))));
        assertThat(mail.text()).contains("logo.png", "bad.pdf", "note.txt", "zipped");
        assertThat(mail.textProblem()).contains("its part \"bad.pdf\" is damaged");
    }

    @Test
    void brokenStructureLosesNoText() throws IOException {
        assertThat(mail("Content-Type: multipart/mixed; boundary=never\n\nall there is")
                        .text())
                .contains("all there is");
        assertThat(mail("just some words\nand more").text()).contains("just some words");
        assertThat(mail("Subject: only a header").title()).isEqualTo("only a header");
        assertThat(mail("Subject: s\nthe body starts at once\nand goes on").text())
                .contains("the body starts at once", "and goes on");
        assertThat(mail("Subject: s\nbroken fold\nFrom: a@example.org\n\nbody").fields())
                .containsKey("from");
    }

    @Test
    void flowedTextIsJoinedWithinWords() throws IOException {
        assertThat(mail("Content-Type: text/plain; format=flowed; delsp=yes\n\nunbro \nken  \nword")
                        .text())
                .isEqualTo("unbroken word");
    }

    @Test
    void encryptedMailSaysSo() throws IOException {
        assertThat(mail(multipart("encrypted", "\nVersion: 1")).textProblem()).contains("it is encrypted");
    }

    @Test
    void tooManyMimePartsAreReported() throws IOException {
        String[] parts = Collections.nCopies(Limits.PARTS + 1, "\nword").toArray(String[]::new);
        Document mail = mail(multipart("mixed", parts));
        assertThat(mail.text()).startsWith("word\nword");
        assertThat(mail.textProblem().orElseThrow()).contains("over the limits");
    }

    @Test
    void mailIsKnownWithoutItsExtensionButAMemoIsText() throws IOException {
        String memo = "From: Ann\nSubject: plan\n\nbody";
        assertThat(Run.read(folder.resolve("1."), "Message-ID: <1@example.org>\n" + memo)
                        .title())
                .isEqualTo("plan");
        assertThat(Run.read(folder.resolve("memo.txt"), memo).text()).isEqualTo(memo);
    }
}
