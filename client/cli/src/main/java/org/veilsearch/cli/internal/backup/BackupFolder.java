package org.veilsearch.cli.internal.backup;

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
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.function.IOConsumer;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.InvalidMessageException;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.protocol.internal.TableRows.BlobRow;
import org.veilsearch.sdk.ProgressListener;

/** Backups of one service: a catalog file for each, over one folder of blobs. A catalog appears only once its blobs are there. */
record BackupFolder(Path root) {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The catalog files, oldest first. */
    private List<Path> catalogs() throws IOException {
        try (Stream<Path> files = Files.list(root)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches("catalog-\\d{8}T[\\d.]+Z"))
                    .sorted()
                    .toList();
        }
    }

    Path newestCatalog() throws IOException {
        return catalogs().stream()
                .max(Path::compareTo)
                .orElseThrow(() -> new VeilsearchException(
                        root + " holds no whole backup; give the folder that `veilsearch backup` wrote to"));
    }

    Path catalogAt(Instant time) {
        return root.resolve("catalog-" + TIME.format(time));
    }

    Path blobs() {
        return root.resolve("blobs");
    }

    Path fileOf(BlobRow blob) {
        return blobs().resolve(blob.id());
    }

    boolean hasIntact(BlobRow blob) throws IOException {
        if (!Files.isRegularFile(fileOf(blob))) {
            return false;
        }
        try (InputStream in = Files.newInputStream(fileOf(blob))) {
            return copiesIntact(blob, in, OutputStream.nullOutputStream());
        }
    }

    /** Stores what the stream gives as the blob, and returns whether that is intact. */
    boolean store(BlobRow blob, InputStream in) throws IOException {
        AtomicBoolean intact = new AtomicBoolean();
        DurableFiles.replace(fileOf(blob), out -> intact.set(copiesIntact(blob, in, out)));
        return intact.get();
    }

    /** Fails if the folder has the backups of another store than the one of this catalog, such as an empty stand-in. */
    void requireSameStore(Path catalog) throws IOException {
        Origin origin = originOf(catalog);
        boolean hasOthers = false;
        for (Path earlier : catalogs()) {
            Optional<Origin> known = Origin.of(earlier);
            if (known.filter(origin::continues).isPresent()) {
                return;
            }
            hasOthers |= known.filter(each -> each.collections().isEmpty()).isEmpty();
        }
        if (hasOthers) {
            throw new VeilsearchException(
                    root + " holds the backups of another store than the service has, and nothing was changed;"
                            + " check that the service has its data, as when a volume is not mounted, or back up to another folder");
        }
    }

    /**
     * Keeps the given backup, whatever the clock said, the newest others of its store, and all of any store before it.
     * Deletes the rest, and the blobs of those alone.
     */
    void prune(Path latest, int keep) throws IOException {
        Origin origin = originOf(latest);
        List<Path> catalogs = new ArrayList<>();
        Set<Path> needed = new HashSet<>();
        for (Path catalog : catalogs()) {
            if (Origin.of(catalog).map(origin::isSameStoreAs).orElse(true)) {
                catalogs.add(catalog);
            } else {
                blobsOf(catalog).forEach(blob -> needed.add(fileOf(blob)));
            }
        }
        catalogs.remove(latest);
        catalogs.add(latest);
        int surplus = Math.max(0, catalogs.size() - keep);
        for (Path catalog : catalogs.subList(surplus, catalogs.size())) {
            blobsOf(catalog).forEach(blob -> needed.add(fileOf(blob)));
        }
        try (Stream<Path> blobs = Files.list(blobs())) {
            Stream<Path> unneeded =
                    blobs.filter(file -> Ids.isId(String.valueOf(file.getFileName())) && !needed.contains(file));
            for (Path file :
                    Stream.concat(catalogs.stream().limit(surplus), unneeded).toList()) {
                Files.delete(file);
            }
        }
    }

    /** Does the work for each blob, and reports the bytes that are done. */
    static void forEach(List<BlobRow> blobs, ProgressListener progress, IOConsumer<BlobRow> work) throws IOException {
        long total = blobs.stream().mapToLong(BlobRow::size).sum();
        long done = 0;
        for (BlobRow blob : blobs) {
            progress.progress(done, total);
            work.accept(blob);
            done += blob.size();
        }
    }

    private static boolean copiesIntact(BlobRow blob, InputStream in, OutputStream out) throws IOException {
        CRC32C checksum = new CRC32C();
        return new CheckedInputStream(in, checksum).transferTo(out) == blob.size()
                && checksum.getValue() == blob.checksum();
    }

    static List<BlobRow> blobsOf(Path catalog) throws IOException {
        List<BlobRow> blobs = new ArrayList<>();
        read(catalog, rows -> blobs.addAll(rows.blobs()));
        return blobs;
    }

    /** Gives the reader every frame, the last too. */
    static void read(Path catalog, IOConsumer<TableRows> reader) throws IOException {
        readWhile(catalog, rows -> true, reader);
    }

    /** Gives the reader the frames up to the first that fails the test. */
    static void readWhile(Path catalog, Predicate<TableRows> goOn, IOConsumer<TableRows> reader) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(catalog))) {
            for (boolean more = true; more; ) {
                TableRows rows = next(catalog, in);
                reader.accept(rows);
                more = !rows.isEnd() && goOn.test(rows);
            }
        }
    }

    private static Origin originOf(Path catalog) throws IOException {
        return Origin.of(catalog)
                .orElseThrow(() -> new DamagedDataException("The service's catalog arrived damaged; back up again"));
    }

    private static TableRows next(Path catalog, InputStream in) throws IOException {
        try {
            return TableRows.decode(Frames.read(in));
        } catch (EOFException | InvalidMessageException | DamagedDataException e) {
            throw new DamagedDataException(catalog + " is not an intact catalog; use another backup");
        }
    }
}
