package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a ZIP file's entries as parts, or hands it on if it is an office document. */
final class ZipReader {
    /** The other methods need libraries that we do not ship. */
    private static final Set<ZipMethod> METHODS = EnumSet.of(
            ZipMethod.STORED, ZipMethod.DEFLATED, ZipMethod.ENHANCED_DEFLATED, ZipMethod.BZIP2, ZipMethod.XZ);

    /** The format's own default, for names that are not UTF-8. */
    private static final Charset DOS = Charset.forName("IBM437");

    private static final Pattern MAIN_PART =
            Pattern.compile("word/document\\d*\\.xml|xl/workbook\\.(xml|bin)|ppt/presentation\\.xml");
    private static final String ENTRY = "PK\3\4";

    private ZipReader() {}

    static void read(Content content, Extraction out) throws IOException {
        boolean startsWithEntry = Content.headOf(content.in()).startsWith(ENTRY);
        Seekable.with(content, out, bytes -> {
            try (SeekableByteChannel channel = bytes.openChannel();
                    ZipFile zip = openIfWhole(channel)) {
                if (zip == null || (startsWithEntry && !zip.getEntries().hasMoreElements())) {
                    out.problem(Extraction.DAMAGED);
                    salvage(bytes, out);
                } else {
                    readWhole(zip, bytes, out);
                }
            }
        });
    }

    private static @Nullable ZipFile openIfWhole(SeekableByteChannel channel) {
        try {
            return ZipFile.builder()
                    .setSeekableByteChannel(channel)
                    .setCharset(DOS)
                    .get();
        } catch (IOException noDirectory) {
            return null;
        }
    }

    private static void readWhole(ZipFile zip, Seekable bytes, Extraction out) throws IOException {
        List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
        OfficeFormat format = null;
        if (entries.stream()
                .anyMatch(entry -> MAIN_PART.matcher(entry.getName()).matches())) {
            format = OfficeFormat.OFFICE_OPEN_XML;
        } else if (zip.getEntry("META-INF/manifest.xml") != null
                && (zip.getEntry("content.xml") != null || zip.getEntry("encrypted-package") != null)) {
            format = OfficeFormat.OPEN_DOCUMENT;
        }
        if (format == null) {
            // Of a book, only the chapters and the description are text.
            boolean isBook = zip.getEntry("META-INF/container.xml") != null
                    && zip.getEntry("mimetype") != null
                    && entries.stream().anyMatch(entry -> entry.getName().endsWith(".opf"));
            entries.stream()
                    .filter(
                            entry -> !isBook
                                    || !entry.getName()
                                            .matches(
                                                    "(?i)mimetype|META-INF/.*|.*\\.(css|js|ncx|[ot]tf|woff2?|png|jpe?g|gif|webp)"))
                    .forEach(entry -> readEntry(entry, () -> zip.getInputStream(entry), out));
        } else if (zip.getEntry("encrypted-package") != null) {
            out.problem(Extraction.LOCKED);
        } else {
            // Tika unpacks out of our sight, and a stated size may be false.
            for (ZipArchiveEntry entry : entries) {
                try (InputStream in = out.unpacking(zip.getInputStream(entry))) {
                    requireIntact(entry, new CheckedInputStream(in, new CRC32()));
                } catch (IOException e) {
                    out.problem(Extraction.DAMAGED);
                }
            }
            OfficeReader.read(format, bytes, out);
            if (format == OfficeFormat.OPEN_DOCUMENT) {
                OpenDocumentExtras.read(() -> zip.getInputStream(zip.getEntry("content.xml")), out);
            }
        }
    }

    /** Without its directory, which is at the end, a ZIP file can still be read from the front. */
    private static void salvage(Seekable bytes, Extraction out) throws IOException {
        try (ZipArchiveInputStream zip = new ZipArchiveInputStream(
                new BufferedInputStream(Channels.newInputStream(bytes.openChannel())), DOS.name(), true, true)) {
            for (ZipArchiveEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                readEntry(entry, () -> CloseShieldInputStream.wrap(zip), out);
            }
        }
    }

    private static void readEntry(ZipArchiveEntry entry, IOSupplier<InputStream> opener, Extraction out) {
        String name = nameOf(entry);
        if (!entry.isDirectory()) {
            Archives.readEntry(name, () -> readContent(name, entry, opener, out), out);
        }
    }

    private static void readContent(String name, ZipArchiveEntry entry, IOSupplier<InputStream> opener, Extraction out)
            throws IOException {
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            out.problem(Extraction.LOCKED);
        } else if (!METHODS.contains(ZipMethod.getMethodByCode(entry.getMethod()))) {
            out.problem("is packed by a method that cannot be read");
        } else {
            try (CheckedInputStream in = new CheckedInputStream(out.unpacking(opener.get()), new CRC32())) {
                Formats.read(Content.named(name, in), out);
                if (!out.isStopped()) {
                    requireIntact(entry, in);
                }
            }
        }
    }

    private static void requireIntact(ZipArchiveEntry entry, CheckedInputStream rest) throws IOException {
        rest.transferTo(OutputStream.nullOutputStream());
        if (entry.getCrc() != ZipArchiveEntry.CRC_UNKNOWN
                && entry.getCrc() != rest.getChecksum().getValue()) {
            throw new IOException("wrong checksum");
        }
    }

    // Many programs write UTF-8 names without saying so.
    private static String nameOf(ZipArchiveEntry entry) {
        String asUtf8 = new String(entry.getRawName(), UTF_8);
        boolean isUnmarked = entry.getNameSource() == ZipArchiveEntry.NameSource.NAME;
        return isUnmarked && asUtf8.indexOf('\uFFFD') < 0 ? asUtf8 : entry.getName();
    }
}
