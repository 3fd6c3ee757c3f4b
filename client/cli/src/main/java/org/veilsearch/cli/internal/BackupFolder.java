package org.veilsearch.cli.internal;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.InvalidMessageException;
import org.veilsearch.protocol.internal.TableRows;

/** Backups of one service: a catalog file for each, over one folder of blobs. A catalog appears only once its blobs are there. */
record BackupFolder(Path root) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Oldest first. */
    List<Path> catalogs() throws IOException {
        try (Stream<Path> files = Files.list(root)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("catalog-\\d{8}T[\\d.]+Z"))
                    .sorted()
                    .toList();
        }
    }

    Path catalogAt(Instant time) {
        return root.resolve("catalog-" + TIME.format(time));
    }

    Path blobs() {
        return root.resolve("blobs");
    }

    Path fileOf(TableRows.BlobRow blob) {
        return blobs().resolve(blob.id());
    }

    boolean hasIntact(TableRows.BlobRow blob) throws IOException {
        if (!Files.isRegularFile(fileOf(blob))) {
            return false;
        }
        try (InputStream in = Files.newInputStream(fileOf(blob))) {
            return copiesIntact(blob, in, OutputStream.nullOutputStream());
        }
    }

    static boolean copiesIntact(TableRows.BlobRow blob, InputStream in, OutputStream out) throws IOException {
        CRC32C checksum = new CRC32C();
        return new CheckedInputStream(in, checksum).transferTo(out) == blob.size()
                && checksum.getValue() == blob.checksum();
    }

    static List<TableRows.BlobRow> blobsOf(Path catalog) throws IOException {
        List<TableRows.BlobRow> blobs = new ArrayList<>();
        read(catalog, rows -> blobs.addAll(rows.blobs()));
        return blobs;
    }

    /** Gives the reader every frame, the last too. */
    static void read(Path catalog, Reader reader) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(catalog))) {
            for (boolean more = true; more; ) {
                TableRows rows = next(catalog, in);
                reader.accept(rows);
                more = !rows.isEnd();
            }
        }
    }

    private static TableRows next(Path catalog, InputStream in) throws IOException {
        try {
            return TableRows.decode(Frames.read(in));
        } catch (EOFException | InvalidMessageException | DamagedDataException e) {
            throw new DamagedDataException(catalog + " is not an intact catalog; use another backup");
        }
    }

    interface Reader {
        void accept(TableRows rows) throws IOException;
    }
}
