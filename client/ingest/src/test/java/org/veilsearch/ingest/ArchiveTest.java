package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;

class ArchiveTest {
    private static final byte[] WORD = "needle".getBytes(UTF_8);

    @TempDir
    Path folder;

    static byte[] zip(String name, byte[] content) throws IOException {
        return zip(1, unused -> name, content);
    }

    private static byte[] zip(int entries, IntFunction<String> names, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < entries; i++) {
                zip.putNextEntry(new ZipEntry(names.apply(i)));
                zip.write(content);
            }
        }
        return bytes.toByteArray();
    }

    static byte[] zip(Map<String, String> entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private Document read(byte[] archive) throws IOException {
        return Run.read(folder.resolve("archive"), archive);
    }

    @Test
    void entriesGiveTheirNamesAndText() throws IOException {
        byte[] mailbox =
                "From a@example.org Thu Dec 27 15:21:13 2001\nSubject: first\n\none\n\nFrom -\nSubject: second\n\ntwo\n"
                        .getBytes(UTF_8);
        Document archive = read(zip("für/inner.zip", zip("box.gz", Run.gzip(mailbox))));
        assertThat(archive.text()).isEqualTo("für/inner.zip\nbox.gz\nfirst\none\nsecond\ntwo\n");
        assertThat(archive.textProblem()).isEmpty();
    }

    @Test
    void aGzippedFileIsStoredAsItIsAndReadAsFarAsItGoes() throws IOException {
        byte[] packed = Run.gzip("<p>needle".getBytes(UTF_8));
        Document whole = Run.read(folder.resolve("a.html.gz"), packed);
        assertThat(whole.text()).isEqualTo("needle\n");
        assertThat(Run.original(whole)).isEqualTo(packed);
        Document cut = Run.read(folder.resolve("a.html.gz"), Arrays.copyOf(packed, packed.length - 4));
        assertThat(cut.text()).isEqualTo("needle\n");
        assertThat(cut.textProblem()).contains("it is damaged");
    }

    @Test
    void aZipWithoutItsEndGivesWhatIsLeft() throws IOException {
        byte[] whole = zip("a.txt", WORD);
        Document archive = read(Arrays.copyOf(whole, whole.length - 30));
        assertThat(archive.text()).contains("needle");
        assertThat(archive.textProblem()).contains("it is damaged");
    }

    @Test
    void aZipWhoseDirectoryHasLostItsEntriesIsNotTakenForEmpty() throws IOException {
        byte[] whole = zip("a.txt", WORD);
        byte[] empty = zip(0, Integer::toString, WORD);
        System.arraycopy(empty, 0, whole, whole.length - empty.length, empty.length);
        Document archive = read(whole);
        assertThat(archive.text()).contains("needle");
        assertThat(archive.textProblem()).contains("it is damaged");
        assertThat(read(empty).textProblem()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"8,is locked by a password", "10,is packed by a method that cannot be read", "16,is damaged"})
    void anEntryThatCannotBeReadIsNamed(int offsetInDirectory, String problem) throws IOException {
        byte[] bytes = zip("a.txt", WORD);
        bytes[new String(bytes, ISO_8859_1).indexOf("PK\1\2") + offsetInDirectory] ^=
                (byte) (offsetInDirectory == 10 ? 6 : 1);
        Document archive = read(bytes);
        assertThat(archive.text()).contains("a.txt");
        assertThat(archive.textProblem()).contains("its part \"a.txt\" " + problem);
    }

    @Test
    void nestingIsLimited() throws IOException {
        byte[] nested = WORD;
        for (int depth = 0; depth < Limits.NESTING; depth++) {
            nested = zip("z", nested);
        }
        assertThat(read(nested).text()).contains("needle");
        Document tooDeep = read(zip("z", nested));
        assertThat(tooDeep.text()).doesNotContain("needle");
        assertThat(tooDeep.textProblem().orElseThrow()).endsWith("is nested more than 10 deep");
    }

    @Test
    void theNumberOfPartsIsLimited() throws IOException {
        assertThat(read(zip(Limits.PARTS, Integer::toString, WORD)).textProblem())
                .isEmpty();
        assertThat(read(zip(Limits.PARTS + 1, Integer::toString, WORD)).textProblem())
                .contains("it has more than 10,000 parts, and the rest are not searchable");
    }

    @Test
    void expansionIsLimited() throws IOException {
        byte[] picture = Arrays.copyOf("GIF89a".getBytes(UTF_8), 8 << 20);
        Document bomb = read(zip(12, Integer::toString, zip(12, Integer::toString, picture)));
        assertThat(bomb.textProblem().orElseThrow())
                .startsWith("it unpacks to more than 1 GB, and the rest is not searchable");
    }

    @Test
    void aPartThatMustBeHeldInMemoryIsLimited() throws IOException {
        byte[] archive = zip("big.pdf", Arrays.copyOf("%PDF-".getBytes(UTF_8), Limits.BUFFERED_BYTES + 1));
        assertThat(read(archive).textProblem())
                .contains("its part \"big.pdf\" is over the limit of 64 MB for a file within a file or an upload");
    }
}
