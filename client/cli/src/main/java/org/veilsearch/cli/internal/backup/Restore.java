package org.veilsearch.cli.internal.backup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.TableRows.BlobRow;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;

/** Puts one backup on a service. Only {@link #run} changes anything, so a caller can first ask what it would do. */
public final class Restore {
    private final BackupFolder folder;
    private final Path catalog;
    private final List<String> collections = new ArrayList<>();
    private final List<BlobRow> blobs = new ArrayList<>();

    /** The path is a catalog file, or a folder whose newest backup is meant. */
    public Restore(Path backup) throws IOException {
        boolean isFolder = Files.isDirectory(backup);
        folder = new BackupFolder(
                isFolder ? backup : requireNonNull(backup.toAbsolutePath().getParent()));
        catalog = isFolder ? folder.newestCatalog() : backup;
        BackupFolder.read(catalog, rows -> {
            blobs.addAll(rows.blobs());
            if (rows.table().equals("collection")) {
                rows.column("name").forEach(name -> collections.add(name.toString()));
            }
        });
    }

    public Path catalog() {
        return catalog;
    }

    public int collectionCount() {
        return collections.size();
    }

    /** The backup's collections whose names the service already has. */
    public List<String> namesTakenOn(AdminApi service) {
        return CollectionApi.list(service.connection(), Integer.MAX_VALUE).stream()
                .map(Messages.CollectionSummary::name)
                .filter(collections::contains)
                .toList();
    }

    public long countDamagedBlobs() throws IOException {
        long damaged = 0;
        for (BlobRow blob : blobs) {
            damaged += folder.hasIntact(blob) ? 0 : 1;
        }
        return damaged;
    }

    /** Uploads the blobs, counting bytes, and then the catalog that makes them visible. */
    public void run(AdminApi service, boolean replace, boolean keepAccess, ProgressListener progress)
            throws IOException {
        Map<String, String> newIds = new HashMap<>();
        BackupFolder.forEach(blobs, progress, blob -> newIds.put(blob.id(), upload(service, blob)));
        // An id has the same length under any name, so the catalog keeps its size.
        Body renamed = Body.binary(
                Files.size(catalog),
                out -> BackupFolder.read(
                        catalog, rows -> Frames.write(out, rows.renamed(newIds).encode())));
        service.restoreCatalog(renamed, replace, keepAccess);
    }

    /** Returns the id that the service gave the blob. */
    private String upload(AdminApi service, BlobRow blob) throws IOException {
        Path file = folder.fileOf(blob);
        BlobRow stored = service.uploadBlob(
                Files.isRegularFile(file)
                        ? Body.binary(Files.size(file), out -> Files.copy(file, out))
                        : Body.binary(new byte[0]));
        if (stored.checksum() != blob.checksum() && folder.hasIntact(blob)) {
            throw new DamagedDataException(
                    "The service received other bytes than were sent, and nothing was restored; check the network, and try again");
        }
        return stored.id();
    }
}
