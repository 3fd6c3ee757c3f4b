package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Document;

class IngestTest {
    @TempDir
    Path folder;

    @Test
    void namesFilesByTheirPathBelowTheFolderInSortedOrder() throws IOException {
        Files.createDirectories(folder.resolve("b"));
        for (String name : List.of("c.txt", "b/z.txt", "a.txt", "b/.hidden")) {
            Files.writeString(folder.resolve(name), "four");
        }
        Run run = Run.of(folder);
        assertThat(run.names()).containsExactly("a.txt", "b/.hidden", "b/z.txt", "c.txt");
        assertThat(run.bytesRead).isEqualTo(16);
        assertThat(Run.of(folder.resolve("b/..")).names()).isEqualTo(run.names());
        assertThat(Run.of(folder.resolve("b/z.txt")).names()).containsExactly("z.txt");
    }

    @Test
    void aFileKeepsItsBytesTimeAndRealPath() throws IOException {
        Path file = Files.writeString(folder.resolve("note.txt"), "one\r\ntwo");
        Instant modified = Instant.parse("2020-02-03T04:05:06Z");
        Files.setLastModifiedTime(file, FileTime.from(modified));
        Document document = Run.of(Files.createSymbolicLink(folder.resolve("link"), file))
                .documents
                .get(0);
        assertThat(document.name()).isEqualTo("link");
        assertThat(document.source()).contains(file.toRealPath().toString());
        assertThat(document.date()).isEqualTo(modified);
        assertThat(document.text()).isEqualTo("one\ntwo");
        assertThat(Run.original(document)).asString(UTF_8).isEqualTo("one\r\ntwo");
    }

    @Test
    void anEmptyFileIsADocument() throws IOException {
        Document document = Run.read(folder.resolve("empty.txt"), "");
        assertThat(document.text()).isEmpty();
        assertThat(document.textProblem()).isEmpty();
    }

    @Test
    void aMissingPathFailsBeforeAnythingIsRead() {
        Path missing = folder.resolve("missing");
        assertThatThrownBy(() -> Ingest.of(List.of(folder, missing), new Run()))
                .isInstanceOf(VeilsearchException.class)
                .hasMessage("There is no file or folder " + missing + ". Check the path");
    }

    @Test
    void reportsWhatItCannotStoreAndGoesOn() throws IOException {
        Files.createSymbolicLink(folder.resolve("dangling"), folder.resolve("nothing"));
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        try (ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            socket.bind(UnixDomainSocketAddress.of(folder.resolve("socket")));
        }
        Path vanishing = Files.writeString(folder.resolve("vanishing"), "soon gone");
        Files.writeString(folder.resolve("z.txt"), "kept");
        Run run = new Run();
        Ingest ingest = Ingest.of(List.of(folder), run);
        Files.delete(vanishing);

        ingest.forEach(run.documents::add);

        assertThat(run.names()).containsExactly("z.txt");
        assertThat(run.bytesRead).isEqualTo(13).isEqualTo(ingest.totalBytes());
        assertThat(run.skipped)
                .isEqualTo(Map.of(
                        "dangling", "it is a link that leads to no file",
                        "socket", "it is a device, pipe or socket, not a file",
                        "vanishing", "it no longer exists"));
    }

    @Test
    void namesOutsideTheLocalesCharsetStayApart() throws IOException {
        for (String escaped : List.of("caf%C3%A9", "caf%E8", "caf%E9")) {
            Files.writeString(Path.of(URI.create(folder.toUri() + escaped)), "text");
        }
        Run run = Run.of(folder);
        assertThat(run.names()).first().isEqualTo("café");
        assertThat(run.documents).extracting(Document::source).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void maildirMailIsKnownByItsContent() throws IOException {
        for (String name : List.of("cur", "new", "tmp")) {
            Files.createDirectory(folder.resolve(name));
        }
        Files.writeString(folder.resolve("cur/1.host:2,S"), "Subject: Seen\n\nold");
        Files.writeString(folder.resolve("new/2.host"), "Subject: Fresh\n\nnew");
        Run run = Run.of(folder);
        assertThat(run.documents).extracting(Document::title).containsExactly("Seen", "Fresh");
        assertThat(run.documents).allMatch(Document::isKnownByContent);
    }
}
