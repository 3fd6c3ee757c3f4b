package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.function.IORunnable;
import org.apache.tika.mime.MediaType;
import org.jspecify.annotations.Nullable;

/** Reads the files that hold other files. */
final class Archives {
    private Archives() {}

    /** Null if the content is no archive. */
    static @Nullable IORunnable readerOf(Content content, MediaType type, String head, Extraction out) {
        // A tar file starts with its first entry's name, by which Tika can be misled.
        if (head.startsWith("ustar", 257) && head.indexOf(0) >= 0) {
            return () -> readTar(content, out);
        } else if (Formats.is(type, "application/zip")) {
            return () -> ZipReader.read(content, out);
        } else if (Formats.is(type, "application/x-7z-compressed")) {
            return () -> Seekable.with(content, out, bytes -> readSevenZip(bytes, out));
        } else if (Formats.is(type, "application/vnd.ms-outlook-pst")) {
            return () -> Seekable.with(content, out, bytes -> OutlookFolders.read(bytes, out));
        } else if (Gzip.hasSignature(head)) {
            return () -> readPacked(content, new Gzip(content.in()), out);
        } else if (Formats.is(type, "application/x-bzip2") || Formats.is(type, "application/x-xz")) {
            return () -> readPacked(
                    content, new CompressorStreamFactory(true).createCompressorInputStream(content.in()), out);
        }
        return null;
    }

    private static void readPacked(Content content, InputStream unpacked, Extraction out) throws IOException {
        try (InputStream counted = out.unpacking(unpacked)) {
            String type = content.mediaType().equals(Content.MAIL) ? Content.MAIL : "";
            Content inner = new Content(FileNames.withoutPackingSuffix(content.name()), type, null, counted, null);
            String head = Content.headOf(inner.in());
            if (Gzip.hasSignature(head) || head.startsWith("BZh") || head.startsWith("\3757zXZ")) {
                out.inPart("", () -> Formats.read(inner, out));
            } else {
                Formats.read(inner, out);
            }
        }
    }

    private static void readTar(Content content, Extraction out) throws IOException {
        try (TarArchiveInputStream tar = new TarArchiveInputStream(content.in(), "UTF-8")) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!entry.isDirectory()) {
                    // A sparse entry is far larger than its place in the file.
                    InputStream in = entry.isSparse() ? out.unpacking(tar) : tar;
                    String name = entry.getName();
                    readEntry(name, () -> Formats.read(Content.named(name, in), out), out);
                }
            }
        }
    }

    private static void readSevenZip(Seekable bytes, Extraction out) throws IOException {
        try (SeekableByteChannel channel = bytes.openChannel();
                SevenZFile archive =
                        SevenZFile.builder().setSeekableByteChannel(channel).get()) {
            for (SevenZArchiveEntry entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (!entry.isDirectory()) {
                    String name = entry.getName() == null ? "" : entry.getName();
                    InputStream in = out.unpacking(archive.getInputStream(entry));
                    readEntry(name, () -> Formats.read(Content.named(name, in), out), out);
                }
            }
        }
    }

    /** Makes an entry's name searchable and reads it, unless it is what macOS adds of its own. */
    static void readEntry(String name, IORunnable reader, Extraction out) {
        if (!name.matches("(?s)__MACOSX/.*|(.*/)?(\\.DS_Store|\\._[^/]*)")) {
            out.appendLine(name);
            Formats.attemptPart(name, reader, out);
        }
    }
}
