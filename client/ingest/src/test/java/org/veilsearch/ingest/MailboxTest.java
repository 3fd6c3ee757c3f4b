package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.sdk.Document;

/** All people here are fictional. */
class MailboxTest {
    private static final String SEPARATOR = "From ann@example.org Thu Dec 27 15:21:13 2001\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"box.mbox,false,false", "box.mbox.gz,true,false", "Inbox,false,true", "archive,true,true"})
    void givesBackEachMailAsItWasBeforeQuoting(String name, boolean gzipped, boolean crlf) throws IOException {
        Random random = new Random(7);
        String[] lines = {
            "", "", "From here", ">From there", ">>From x", "> From", "plain", SEPARATOR.strip(), "x".repeat(70_000)
        };
        List<String> mails = new ArrayList<>();
        StringBuilder box = new StringBuilder();
        for (int i = 0; i < 60; i++) {
            StringBuilder mail = new StringBuilder("Subject: mail " + i + "\n\n");
            random.ints(random.nextInt(8), 0, lines.length)
                    .forEach(line -> mail.append(lines[line]).append('\n'));
            mails.add(crlf ? mail.toString().replace("\n", "\r\n") : mail.toString());
            box.append(SEPARATOR)
                    .append(mail.toString().replaceAll("(?m)^(>*From )", ">$1"))
                    .append('\n');
        }
        byte[] bytes = (crlf ? box.toString().replace("\n", "\r\n") : box.toString()).getBytes(UTF_8);

        Run run = Run.of(Files.write(folder.resolve(name), gzipped ? Run.gzip(bytes) : bytes));

        assertThat(run.documents).hasSameSizeAs(mails);
        for (int i = 0; i < mails.size(); i++) {
            Document mail = run.documents.get(i);
            assertThat(mail.name()).isEqualTo(name + "#" + (i + 1));
            assertThat(mail.title()).isEqualTo("mail " + i);
            assertThat(mail.isKnownByContent()).isTrue();
            assertThat(Run.original(mail)).asString(UTF_8).isEqualTo(mails.get(i));
        }
    }

    @Test
    void linesMayEndInCarriageReturnsAlone() throws IOException {
        String mail = "Subject: classic\r\rbody\r";
        String entry = SEPARATOR.replace('\n', '\r') + mail + "\r";
        Run run = Run.of(
                Files.writeString(folder.resolve("box"), entry + entry),
                Files.writeString(folder.resolve("one.eml"), mail));
        assertThat(run.names()).containsExactly("box#1", "box#2", "one.eml");
        for (Document document : run.documents) {
            assertThat(document.title()).isEqualTo("classic");
            assertThat(document.text()).isEqualTo("body\n");
            assertThat(Run.original(document)).asString(UTF_8).isEqualTo(mail);
        }
    }

    @Test
    void anUnquotedFromInABodyStartsNoMail() throws IOException {
        Document mail = Run.read(
                folder.resolve("box"), SEPARATOR + "Subject: a\n\nHello\n\nFrom the desk of Ann\nDate: today\n");
        assertThat(mail.text()).contains("From the desk of Ann");
    }

    @Test
    void textThatStartsWithFromIsNoMailbox() throws IOException {
        assertThat(Run.read(folder.resolve("poem"), "From far away\nNote: none\n")
                        .name())
                .isEqualTo("poem");
    }

    @Test
    void aMailWithoutADateTakesTheSeparatorsOrTheEpoch() throws IOException {
        Path box = Files.writeString(
                folder.resolve("box.mbox"), SEPARATOR + "Subject: a\n\nx\n\nFrom -\nDate: soon\n\ny\n");
        assertThat(Run.of(box).documents)
                .extracting(Document::date)
                .containsExactly(Instant.parse("2001-12-27T15:21:13Z"), Instant.EPOCH);
    }

    @Test
    void aTruncatedGzipKeepsItsMailsAndReportsTheRest() throws IOException {
        StringBuilder box = new StringBuilder();
        new Random(1).longs(100).forEach(word -> box.append(SEPARATOR + "Subject: s\n\n" + word + "\n\n"));
        byte[] packed = Run.gzip(box.toString().getBytes(UTF_8));
        Run run = Run.of(Files.write(folder.resolve("box.gz"), Arrays.copyOf(packed, packed.length / 2)));
        int count = run.documents.size();
        assertThat(count).isBetween(35, 55);
        assertThat(run.documents.subList(0, count - 1))
                .allMatch(mail -> mail.textProblem().isEmpty());
        assertThat(run.documents.get(count - 1).textProblem()).contains("it is cut off where the mailbox is damaged");
        assertThat(run.skipped)
                .containsEntry(
                        "box.gz",
                        "its gzip data is cut off or damaged, so whatever follows mail " + count + " is lost");
    }

    @Test
    void readsAllMembersOfAGzipAndNoticesADamagedOne() throws IOException {
        byte[] member = Run.gzip((SEPARATOR + "Subject: s\n\nbody\n\n").getBytes(UTF_8));
        Path box = Files.write(folder.resolve("box.gz"), member);
        Files.write(box, member, StandardOpenOption.APPEND);
        member[0] = 1;
        Files.write(box, member, StandardOpenOption.APPEND);
        Run run = Run.of(box);
        assertThat(run.documents).hasSize(2);
        assertThat(run.skipped).containsOnlyKeys("box.gz");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMailTooLargeToHoldIsReadAgainFromTheMailbox(boolean gzipped) throws IOException {
        String large =
                "Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: image/png\nContent-Transfer-Encoding: base64\n\n"
                        + ("A".repeat(63) + "\n").repeat(MailboxFile.BUFFERED_MAIL_BYTES / 60)
                        + "--b\n\nafterword\n--b--\n";
        String small = SEPARATOR + "Subject: small\n\nx\n\n";
        byte[] bytes = (small + SEPARATOR + large + "\n" + small).getBytes(UTF_8);
        Run run = Run.of(Files.write(folder.resolve("box"), gzipped ? Run.gzip(bytes) : bytes));
        assertThat(run.documents).extracting(Document::title).containsExactly("small", "", "small");
        assertThat(run.documents.get(1).text()).contains("afterword");
        assertThat(Arrays.mismatch(Run.original(run.documents.get(1)), large.getBytes(UTF_8)))
                .isEqualTo(-1);
    }

    @Test
    void readsRealMailWhole() {
        Run run = Run.of(Run.sharedData("enron/part-00.mbox.gz"));
        assertThat(run.skipped).isEmpty();
        assertThat(run.documents)
                .hasSize(2000)
                .allMatch(mail -> mail.textProblem().isEmpty() && mail.fields().containsKey("from"));
    }
}
