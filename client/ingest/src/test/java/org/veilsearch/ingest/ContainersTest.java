package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Document;

/** Archives other than ZIP, and the files whose mails become documents of their own. All people here are fictional. */
class ContainersTest {
    private static final String MAIL = "From: ann@example.org\nSubject: first\n\nFrom here\n";
    static final String MAILBOX = "From -\n" + MAIL.replace("\nFrom h", "\n>From h")
            + "\nFrom -\nSubject: second\nContent-Type: text/html\n\n<p>two\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"zip", "tar", "gz", "bzip2", "xz", "7z"})
    void anArchivesMailsAreDocumentsAndItsOtherEntriesAreItsText(String kind) throws IOException {
        Path file = Files.write(
                folder.resolve("a"), archive(kind, Map.of("Mail/box", MAILBOX, "%PDF-notes.txt", "needle"), ""));
        Run run = Run.of(file);
        assertThat(run.names()).containsExactly("a#Mail/box#1", "a#Mail/box#2", "a");
        Document first = run.documents.get(0);
        assertThat(first.fields()).containsKey("from");
        assertThat(first.isKnownByContent()).isTrue();
        assertThat(first.source()).isEmpty();
        assertThat(Run.original(first)).asString(UTF_8).isEqualTo(MAIL);
        assertThat(run.documents.get(1).text()).isEqualToIgnoringWhitespace("two");
        Document whole = run.documents.get(2);
        assertThat(whole.text()).contains("Mail/box", "needle").doesNotContain("second");
        assertThat(whole.source()).contains(file.toRealPath().toString());
        assertThat(run.documents).allMatch(document -> document.textProblem().isEmpty());
    }

    @Test
    void aMailboxThatIsAttachedStaysInItsMail() throws IOException {
        String part = "Content-Type: application/mbox; name=old.mbox\n" + MailTest.base64(MAILBOX.getBytes(UTF_8));
        assertThat(Run.read(folder.resolve("a.eml"), MailTest.multipart("mixed", part))
                        .text())
                .contains("first", "second");
    }

    @Test
    void aLockedOrCutArchiveSaysSo() throws IOException {
        Map<String, String> entries = Map.of("a.txt", "needle ".repeat(500));
        assertThat(Run.read(folder.resolve("a"), archive("7z", entries, "secret"))
                        .textProblem()
                        .orElseThrow())
                .endsWith("is locked by a password");
        for (String kind : List.of("tar", "xz", "7z")) {
            byte[] whole = archive(kind, entries, "");
            assertThat(Run.read(folder.resolve("a"), Arrays.copyOf(whole, whole.length / 2))
                            .textProblem())
                    .as(kind)
                    .isPresent();
        }
    }

    @Test
    void aZipWithAManifestNeedNotBeOpenDocument() throws IOException {
        Document zip = Run.read(
                folder.resolve("a"), ArchiveTest.zip(Map.of("META-INF/manifest.xml", "<m/>", "a.txt", "needle")));
        assertThat(zip.text()).contains("needle");
        assertThat(zip.textProblem()).isEmpty();
    }

    @Test
    void anOutlookStoreGivesTheSameMailsFromDiskAndAsAnUpload() throws IOException {
        byte[] store = Run.tikaFile("testPST.pst");
        Run run = Run.of(Files.write(folder.resolve("a.pst"), store));
        assertThat(run.names()).hasSize(8).startsWith("a.pst#1").endsWith("a.pst");
        assertThat(run.documents).allMatch(document -> document.textProblem().isEmpty());
        Document reply = run.documents.get(0);
        assertThat(reply.title()).isEqualTo("Re: Feature Generators");
        assertThat(reply.date())
                .isBetween(Instant.parse("2014-02-26T00:00:00Z"), Instant.parse("2014-02-27T00:00:00Z"));
        assertThat(reply.fields())
                .containsKeys("from", "to", "label")
                .containsEntry("thread", run.documents.get(2).fields().get("message_id"));
        assertThat(run.documents.get(6).text()).contains("This is a docx attachment");

        Document.Original upload = () -> new ByteArrayInputStream(store);
        Iterator<Document> again =
                Ingest.ofBytes(List.of(Map.entry("a.pst", upload)), run).iterator();
        for (Document document : run.documents) {
            assertThat(new String(Run.original(again.next()), ISO_8859_1))
                    .isEqualTo(new String(Run.original(document), ISO_8859_1));
        }
        assertThat(Run.of(Files.write(folder.resolve("cut.pst"), Arrays.copyOf(store, 20_000))).documents)
                .last()
                .matches(document -> document.textProblem().isPresent());
    }

    private byte[] archive(String kind, Map<String, String> entries, String password) throws IOException {
        if (kind.equals("zip")) {
            return ArchiveTest.zip(entries);
        }
        Path file = folder.resolve("packed");
        if (kind.equals("7z")) {
            try (SevenZOutputFile out =
                    new SevenZOutputFile(file.toFile(), password.isEmpty() ? null : password.toCharArray())) {
                for (Map.Entry<String, String> entry : entries.entrySet()) {
                    SevenZArchiveEntry header = new SevenZArchiveEntry();
                    header.setName(entry.getKey());
                    out.putArchiveEntry(header);
                    out.write(entry.getValue().getBytes(UTF_8));
                    out.closeArchiveEntry();
                }
            }
            return Files.readAllBytes(file);
        }
        OutputStream disk = Files.newOutputStream(file);
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(
                kind.equals("tar") ? disk : new CompressorStreamFactory().createCompressorOutputStream(kind, disk))) {
            for (Map.Entry<String, String> entry : new TreeMap<>(entries).entrySet()) {
                TarArchiveEntry header = new TarArchiveEntry(entry.getKey());
                header.setSize(entry.getValue().length());
                out.putArchiveEntry(header);
                out.write(entry.getValue().getBytes(UTF_8));
                out.closeArchiveEntry();
            }
        }
        return Files.readAllBytes(file);
    }
}
