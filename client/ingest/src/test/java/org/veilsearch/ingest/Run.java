package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.veilsearch.sdk.Document;

/** One whole iteration, with all that the listener heard. */
final class Run implements Ingest.Listener {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{N}]+(?:[,;.]\\p{N}+)*");

    final List<Document> documents = new ArrayList<>();
    final Map<String, String> skipped = new LinkedHashMap<>();
    final Map<String, String> leftOut = new LinkedHashMap<>();
    long bytesRead;

    static Run of(Path... paths) {
        return of(Selection.all(), paths);
    }

    static Run of(Selection selection, Path... paths) {
        Run run = new Run();
        Ingest ingest = Ingest.of(List.of(paths), selection, run);
        ingest.forEach(run.documents::add);
        assertThat(run.bytesRead).isEqualTo(ingest.totalBytes());
        return run;
    }

    /** Writes a file and reads it as one document. */
    static Document read(Path file, byte[] content) throws IOException {
        Run run = of(Files.write(file, content));
        assertThat(run.skipped).isEmpty();
        assertThat(run.documents).hasSize(1);
        return run.documents.get(0);
    }

    static Document read(Path file, String content) throws IOException {
        return read(file, content.getBytes(UTF_8));
    }

    static byte[] original(Document document) throws IOException {
        try (InputStream in = document.original().open()) {
            return in.readAllBytes();
        }
    }

    /** Like the analyser, keeps a number with separators in one piece. */
    static List<String> words(String text) {
        return WORD.matcher(text).results().map(match -> match.group()).toList();
    }

    static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(content);
        }
        return packed.toByteArray();
    }

    /** A folder of the shared test data. Skips the test where that is absent. */
    static Path sharedData(String name) {
        Path folder = Path.of("").toAbsolutePath();
        while (folder != null && !Files.isDirectory(folder.resolve("shared/data"))) {
            folder = folder.getParent();
        }
        assumeTrue(folder != null, "There is no shared/data folder beside the repository");
        return folder.resolve("shared/data").resolve(name);
    }

    List<String> names() {
        return documents.stream().map(Document::name).toList();
    }

    @Override
    public void bytesRead(long moreBytes) {
        assertThat(moreBytes).isPositive();
        bytesRead += moreBytes;
    }

    @Override
    public void skipped(String name, String reason) {
        skipped.put(name, reason);
    }

    @Override
    public void leftOut(Omission omission) {
        leftOut.put(omission.name(), omission.reason());
    }

    /** Runs a test's body with a system property set. */
    static void with(String property, String value, IORunnable body) throws IOException {
        String before = System.setProperty(property, value);
        try {
            body.run();
        } finally {
            if (before == null) {
                System.clearProperty(property);
            } else {
                System.setProperty(property, before);
            }
        }
    }

    /** A file from the test suite of Apache Tika. */
    static byte[] tikaFile(String name) throws IOException {
        return IOUtils.resourceToByteArray("/test-documents/" + name);
    }
}
