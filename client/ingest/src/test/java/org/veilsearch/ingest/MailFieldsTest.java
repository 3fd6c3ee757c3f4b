package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bouncycastle.cms.CMSException;
import org.bouncycastle.cms.CMSProcessableByteArray;
import org.bouncycastle.cms.CMSSignedDataGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;

/** A mail's fields, and the forms of mail that are more than MIME. All people here are fictional. */
class MailFieldsTest {
    @TempDir
    Path folder;

    private Document mail(String message) throws IOException {
        return Run.read(folder.resolve("a.eml"), message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "ann@example.org (Ann Lee)|Ann Lee <ann@example.org>",
                "a@example.org (Lee, Ann), b@example.org|Lee, Ann <a@example.org>~b@example.org",
                "a@example.org (=?utf-8?q?Zo=C3=AB?=)|Zoë <a@example.org>",
                "a@example.org; b@example.org;|a@example.org~b@example.org",
                "\"Lee; Ann\" <a@example.org>; Bo <b@example.org>|Lee; Ann <a@example.org>~Bo <b@example.org>",
                "team: a@example.org, b@example.org; c@example.org|a@example.org~b@example.org~c@example.org"
            })
    void recipientsAreReadAsTheyAreWritten(String header, String expected) throws IOException {
        assertThat(mail("To: " + header + "\n\nx").fields().get("to")).containsExactly(expected.split("~"));
    }

    @Test
    void repliesShareTheThreadOfTheFirstMail() throws IOException {
        for (String header : List.of(
                "Message-ID: <1@example.org>",
                "Message-ID: <2@example.org>\nIn-Reply-To: Ann's mail <1@example.org>",
                "Message-ID: <3@example.org>\nIn-Reply-To: <2@example.org>\nReferences: <1@example.org>\n <2@example.org>")) {
            assertThat(mail(header + "\n\nx").fields())
                    .containsEntry("thread", List.of("1@example.org"))
                    .containsEntry("message_id", List.of(header.substring(13, 26)));
        }
        assertThat(mail("Subject: none\n\nx").fields()).isEmpty();
    }

    @Test
    void gmailsLabelsAreFields() throws IOException {
        assertThat(mail("X-Gmail-Labels: Inbox, \"Tax, 2019\",=?UTF-8?Q?Ge=C3=B6ffnet?=\n\nx")
                        .fields()
                        .get("label"))
                .containsExactly("Inbox", "Tax, 2019", "Geöffnet");
    }

    @Test
    void attachmentsAreListedButALogoIsNone() throws IOException {
        String logo = "Content-Type: image/png; name=logo.png\nContent-ID: <1>\nContent-Disposition: inline\n\nx";
        assertThat(mail(MailTest.multipart("related", "\nbody", logo)).fields()).isEmpty();
        String zip =
                "Content-Type: application/zip; name=b.zip\n" + MailTest.base64(ArchiveTest.zip("c.txt", new byte[0]));
        assertThat(mail(MailTest.multipart("mixed", "\nbody", logo, "Content-Type: text/plain; name=a.txt\n\nx", zip))
                        .fields())
                .isEqualTo(Map.of("has", List.of("attachment"), "attachment", List.of("a.txt", "b.zip")));
    }

    @Test
    void recipientsBeyondTheLimitAreStillWords() throws IOException {
        String all = IntStream.range(0, 90_000)
                .mapToObj(i -> "reader" + i + "@example.org")
                .collect(Collectors.joining(",\n "));
        Document mail = mail("Bcc: " + all + "\nFrom: ann@example.org\nMessage-ID: <1@example.org>\n\nnews");
        assertThat(mail.fields()).containsKeys("from", "message_id");
        assertThat(mail.fields().get("bcc")).startsWith("reader0@example.org");
        assertThat(mail.fields().toString().length()).isLessThan(Limits.FIELD_CHARS + 1000);
        assertThat(mail.text()).contains("reader89999@example.org").endsWith("news");
        assertThat(mail.textProblem().orElseThrow()).contains("too many recipients");
    }

    @Test
    void appleMailEndsWhereItsFirstLineSays() throws IOException {
        String message = "Subject: Lease\n\nthe body\n";
        Document mail =
                Run.read(folder.resolve("1.emlx"), message.length() + "   \n" + message + "<plist>flags</plist>");
        assertThat(mail.title()).isEqualTo("Lease");
        assertThat(mail.text()).isEqualTo("the body\n");
    }

    @Test
    void aSignedMailOrFileIsUnwrapped() throws IOException, CMSException {
        String entity =
                MailTest.multipart("mixed", "\nthe tender", "Content-Type: text/plain; name=terms.txt\n\nfixed");
        Document mail = mail("Subject: Bid\nContent-Type: application/pkcs7-mime; name=smime.p7m\n"
                + MailTest.base64(signed(entity.getBytes(UTF_8))));
        assertThat(mail.title()).isEqualTo("Bid");
        assertThat(Run.words(mail.text())).containsExactly("the", "tender", "terms", "txt", "fixed");
        assertThat(mail.fields().get("attachment")).containsExactly("terms.txt");
        assertThat(Run.read(folder.resolve("a.pdf.p7m"), signed(OfficeTest.pdf(0)))
                        .text())
                .contains("cover sheet");

        // The type of enveloped data differs in its last byte.
        byte[] enveloped = signed(entity.getBytes(UTF_8));
        enveloped[12] = 3;
        assertThat(mail("Content-Type: application/pkcs7-mime\n" + MailTest.base64(enveloped))
                        .textProblem())
                .contains("it is encrypted");
    }

    private static byte[] signed(byte[] content) throws IOException, CMSException {
        return new CMSSignedDataGenerator()
                .generate(new CMSProcessableByteArray(content), true)
                .getEncoded();
    }

    @Test
    void inlinePgpIsReportedAndTheWordsAroundItAreKept() throws IOException {
        String armour = "-----BEGIN PGP MESSAGE-----\n\nhQEMA5\n-----END PGP MESSAGE-----\n";
        Document plain = mail("Subject: s\n\nbefore\n" + armour + "after");
        assertThat(Run.words(plain.text())).containsExactly("before", "after");
        assertThat(plain.textProblem()).contains("it is encrypted");
        assertThat(mail("Content-Type: text/html\n\n<pre>" + armour).textProblem())
                .contains("it is encrypted");
        assertThat(mail("Subject: s\n\nIt starts with -----BEGIN PGP MESSAGE----- there.")
                        .textProblem())
                .isEmpty();
    }

    @Test
    void uuencodedFilesAreAttachments() throws IOException {
        String file = "begin 644 pet.txt\n#0V%T\n`\nend\n";
        assertThat(Run.words(mail("Subject: s\n\nhere\n" + file + "bye").text()))
                .containsExactly("here", "pet", "txt", "Cat", "bye");
        assertThat(mail(MailTest.multipart(
                                "mixed",
                                "Content-Type: application/octet-stream\nContent-Transfer-Encoding: x-uuencode\n\n"
                                        + file))
                        .text())
                .contains("Cat");
        assertThat(mail("Subject: s\n\nbegin 100 days early\nand see it to the\nend")
                        .text())
                .contains("see it");
    }

    @Test
    void anOutlookMailHasTheSameFields() throws IOException {
        assertThat(Run.read(folder.resolve("a.msg"), Run.tikaFile("testMSG.msg"))
                        .fields())
                .containsKeys("thread", "message_id");
        assertThat(Run.read(folder.resolve("a.msg"), Run.tikaFile("testMSG_att_doc.msg"))
                        .fields())
                .containsKeys("from", "to", "attachment")
                .containsEntry("has", List.of("attachment"));
    }

    @Test
    void aStoredOriginalIsReadAgainAsOneDocument() throws IOException {
        Instant stored = Instant.parse("2020-01-01T00:00:00Z");
        byte[] message = "Subject: plan\nCc: bo@example.org\n\nbody".getBytes(UTF_8);
        Document mail = Ingest.read("box.mbox#7", "", () -> new ByteArrayInputStream(message), stored);
        assertThat(mail.title()).isEqualTo("plan");
        assertThat(mail.date()).isEqualTo(stored);
        assertThat(mail.fields()).containsKey("cc");

        byte[] zip = ArchiveTest.zip("box.mbox", "From -\nSubject: inner\n\nwords\n".getBytes(UTF_8));
        assertThat(Ingest.read("a.zip", "", () -> new ByteArrayInputStream(zip), stored)
                        .text())
                .contains("inner", "words");
    }
}
