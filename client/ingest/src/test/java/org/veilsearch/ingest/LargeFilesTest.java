package org.veilsearch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.sdk.Document;

/** These run with a heap of 256 MB. */
class LargeFilesTest {
    @TempDir
    Path folder;

    @Test
    void aFileFarLargerThanTheHeapIsStreamed() throws IOException {
        long size = (2L << 30) + 1;
        Path file = Files.writeString(folder.resolve("huge.log"), "a line of text\n".repeat(1000));
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(size);
        }
        Document document = Run.of(file).documents.get(0);
        assertThat(document.text().substring(0, 14)).isEqualTo("a line of text");
        assertThat(document.textProblem().orElseThrow()).endsWith("the rest is not searchable");
        try (InputStream original = document.original().open()) {
            assertThat(original.skip(Long.MAX_VALUE / 2)).isEqualTo(size);
        }
    }

    @ParameterizedTest
    @CsvSource({"a.txt,word", "a.txt,слово and more", "a.csv,12;34;слово"})
    void textIsLimited(String name, String line) throws IOException {
        Path file = folder.resolve(name);
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int i = 0; i < 3_000_000; i++) {
                out.write(line + "\r\n");
            }
        }
        Document document = Run.of(file).documents.get(0);
        assertThat(document.text().length()).isEqualTo(Limits.TEXT_CHARS);
        assertThat(document.textProblem())
                .contains("its text is longer than 10,000,000 characters, and the rest is not searchable");
    }

    @Test
    void aPageOfManyTagsIsReadWhole() throws IOException {
        Document page = Run.read(folder.resolve("a.html"), "<p>word".repeat(600_000));
        assertThat(page.text().lines().count()).isEqualTo(600_000);
        assertThat(page.textProblem()).isEmpty();
    }
}
