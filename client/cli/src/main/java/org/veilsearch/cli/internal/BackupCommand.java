package org.veilsearch.cli.internal;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.sdk.internal.http.AdminApi;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy all that the running service has into a folder. It needs the admin token, and no keyring.")
@SuppressWarnings("NullAway.Init")
final class BackupCommand extends Subcommand {
    private static final Duration RENEWAL = Duration.ofMinutes(10);

    @Parameters(
            index = "0",
            paramLabel = "DIR",
            description = "The folder. A later backup into it fetches only what is new.")
    Path path;

    @Option(
            names = "--keep",
            paramLabel = "N",
            description = "After a whole backup, delete all but the newest N in the folder.")
    @Nullable
    Integer keep;

    private long damaged;

    @Override
    int run() throws IOException {
        if (keep != null && keep < 1) {
            throw wrongUsage("--keep is 1 or more");
        }
        AdminApi service = admin();
        BackupFolder folder = new BackupFolder(path);
        DurableFiles.createPrivateFolder(folder.blobs());
        try (FileChannel lock =
                FileChannel.open(path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new VeilsearchException("Another backup is writing to " + path + "; wait for it");
            }
            Path catalog = copy(service, folder);
            terminal()
                    .print("Backed up to " + catalog
                            + (damaged == 0 ? "" : ", without " + Terminal.count(damaged, "damaged blob")));
            if (keep != null && damaged == 0) {
                prune(folder, catalog, keep);
            }
        }
        return damaged == 0 ? RootCommand.DONE : RootCommand.FAILED;
    }

    private Path copy(AdminApi service, BackupFolder folder) throws IOException {
        String backup = Ids.random();
        Path catalog = folder.catalogAt(Instant.now());
        Path unfinished = path.resolve("unfinished");
        Closeable hold = () -> service.release(backup);
        try (hold) {
            try (InputStream in = service.openCatalog(backup)) {
                DurableFiles.replace(unfinished, in::transferTo);
            }
            List<TableRows.BlobRow> blobs = BackupFolder.blobsOf(unfinished);
            try (Progress progress = new Progress(
                    terminal(),
                    "Backing up",
                    blobs.stream().mapToLong(TableRows.BlobRow::size).sum())) {
                Instant renewed = Instant.now();
                for (TableRows.BlobRow blob : blobs) {
                    if (Instant.now().isAfter(renewed.plus(RENEWAL))) {
                        service.hold(backup);
                        renewed = Instant.now();
                    }
                    fetchUnlessIntact(service, folder, blob);
                    progress.advance(blob.size());
                }
            }
            Files.move(unfinished, catalog);
            DurableFiles.syncFolder(path);
        }
        return catalog;
    }

    /** Even a damaged blob is kept, if there is no better copy, since most of its documents may be whole. */
    private void fetchUnlessIntact(AdminApi service, BackupFolder folder, TableRows.BlobRow blob) throws IOException {
        if (folder.hasIntact(blob)) {
            return;
        }
        AtomicBoolean intact = new AtomicBoolean();
        try (InputStream in = service.openBlob(blob.id())) {
            DurableFiles.replace(folder.fileOf(blob), out -> intact.set(BackupFolder.copiesIntact(blob, in, out)));
        } catch (DamagedDataException e) {
            intact.set(false);
        }
        if (!intact.get()) {
            damaged++;
            terminal()
                    .note(
                            "error: The service's blob " + blob.id()
                                    + " is damaged or missing; have the owners verify their collections, and keep older backups");
        }
    }

    private static void prune(BackupFolder folder, Path newest, int keep) throws IOException {
        List<Path> others = folder.catalogs().stream()
                .filter(catalog -> !catalog.equals(newest))
                .toList();
        int surplus = Math.max(0, others.size() - (keep - 1));
        Set<Path> needed = new HashSet<>();
        for (Path catalog :
                Stream.concat(others.stream().skip(surplus), Stream.of(newest)).toList()) {
            BackupFolder.blobsOf(catalog).forEach(blob -> needed.add(folder.fileOf(blob)));
        }
        try (Stream<Path> blobs = Files.list(folder.blobs())) {
            Stream<Path> unneeded =
                    blobs.filter(file -> Ids.isId(String.valueOf(file.getFileName())) && !needed.contains(file));
            for (Path file :
                    Stream.concat(others.stream().limit(surplus), unneeded).toList()) {
                Files.delete(file);
            }
        }
    }
}
