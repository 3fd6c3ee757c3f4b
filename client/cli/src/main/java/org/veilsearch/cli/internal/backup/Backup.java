package org.veilsearch.cli.internal.backup;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.TableRows.BlobRow;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.internal.http.AdminApi;

/** A finished backup: its catalog file, and the ids of the blobs that the service could not give intact. */
public record Backup(Path catalog, List<String> damagedBlobs) {
    public static final int KEEP_ALL = Integer.MAX_VALUE;

    /** The service keeps a backup's blobs only for a while after it last heard of that backup. */
    private static final Duration HOLD_RENEWAL = Duration.ofMinutes(10);

    /** Fetches what the folder lacks, counting bytes. If nothing is damaged, only the newest {@code keep} backups stay. */
    public static Backup take(AdminApi service, Path root, int keep, ProgressListener progress) throws IOException {
        BackupFolder folder = new BackupFolder(root);
        DurableFiles.createPrivateFolder(folder.blobs());
        try (FileChannel lock =
                FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (lock.tryLock() == null) {
                throw new VeilsearchException("Another backup is writing to " + root + "; wait for it");
            }
            Backup backup = copy(service, folder, progress);
            if (keep != KEEP_ALL && backup.damagedBlobs.isEmpty()) {
                folder.prune(backup.catalog, keep);
            }
            return backup;
        }
    }

    private static Backup copy(AdminApi service, BackupFolder folder, ProgressListener progress) throws IOException {
        String id = Ids.random();
        Path catalog = folder.catalogAt(Instant.now());
        Path unfinished = folder.root().resolve("unfinished");
        List<String> damaged = new ArrayList<>();
        Closeable hold = () -> service.release(id);
        try (hold) {
            try (InputStream in = service.openCatalog(id)) {
                DurableFiles.replace(unfinished, in::transferTo);
            }
            folder.requireSameStore(unfinished);
            AtomicLong renewedMillis = new AtomicLong(System.currentTimeMillis());
            BackupFolder.forEach(BackupFolder.blobsOf(unfinished), progress, blob -> {
                if (System.currentTimeMillis() - renewedMillis.get() > HOLD_RENEWAL.toMillis()) {
                    service.hold(id);
                    renewedMillis.set(System.currentTimeMillis());
                }
                if (!folder.hasIntact(blob) && !fetch(service, folder, blob)) {
                    damaged.add(blob.id());
                }
            });
            Files.move(unfinished, catalog);
            DurableFiles.syncFolder(folder.root());
        } finally {
            Files.deleteIfExists(unfinished);
        }
        return new Backup(catalog, damaged);
    }

    /** Returns whether the blob is intact. A damaged one is kept too, since most of its documents may be whole. */
    private static boolean fetch(AdminApi service, BackupFolder folder, BlobRow blob) throws IOException {
        try (InputStream in = service.openBlob(blob.id())) {
            return folder.store(blob, in);
        } catch (DamagedDataException e) {
            return false;
        }
    }
}
