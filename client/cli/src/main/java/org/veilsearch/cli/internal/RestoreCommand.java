package org.veilsearch.cli.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Put a backup's collections on the running service, whatever its kind of store.")
@SuppressWarnings("NullAway.Init")
final class RestoreCommand extends Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "BACKUP",
            description = "The folder, for its newest backup, or one of its catalog files.")
    Path backup;

    @Option(names = "--replace", description = "Replace the collections that the service has under the same names.")
    boolean replace;

    @Override
    int run() throws IOException {
        BackupFolder folder = new BackupFolder(
                Files.isDirectory(backup)
                        ? backup
                        : requireNonNull(backup.toAbsolutePath().getParent()));
        Path catalog = Files.isDirectory(backup) ? newest(folder) : backup;
        AdminApi service = admin();
        List<String> names = new ArrayList<>();
        BackupFolder.read(catalog, rows -> {
            if (rows.table().equals("collection")) {
                rows.column("name").forEach(name -> names.add(name.toString()));
            }
        });
        requireRoomFor(names, service);
        List<TableRows.BlobRow> blobs = BackupFolder.blobsOf(catalog);
        long damaged = 0;
        for (TableRows.BlobRow blob : blobs) {
            damaged += folder.hasIntact(blob) ? 0 : 1;
        }
        if (damaged > 0) {
            confirm("The backup has " + Terminal.count(damaged, "damaged or missing blob")
                    + ", and this restores them as they are");
        }
        Map<String, String> newIds = upload(service, folder, blobs);
        // An id has the same length under any name, so the catalog keeps its size.
        service.restoreCatalog(
                Body.binary(
                        Files.size(catalog),
                        out -> BackupFolder.read(
                                catalog,
                                rows -> Frames.write(out, rows.renamed(newIds).encode()))),
                replace);
        terminal().print("Restored " + Terminal.count(names.size(), "collection") + " from " + catalog);
        terminal()
                .note(
                        "Tokens and grants are as they were then. A client that has seen a later state must run once with --accept-rollback.");
        return damaged == 0 ? RootCommand.DONE : RootCommand.FAILED;
    }

    private void requireRoomFor(List<String> names, AdminApi service) {
        List<String> taken = CollectionApi.list(service.connection(), Integer.MAX_VALUE).stream()
                .map(Messages.CollectionSummary::name)
                .filter(names::contains)
                .toList();
        if (!taken.isEmpty() && !replace) {
            throw new VeilsearchException(
                    "The service already has '" + taken.get(0) + "'; restore to another service, or add --replace");
        } else if (!taken.isEmpty()) {
            confirm("This undoes every change since the backup in " + Terminal.count(taken.size(), "collection"));
        }
    }

    private Map<String, String> upload(AdminApi service, BackupFolder folder, List<TableRows.BlobRow> blobs)
            throws IOException {
        Map<String, String> newIds = new HashMap<>();
        try (Progress progress = new Progress(
                terminal(),
                "Restoring",
                blobs.stream().mapToLong(TableRows.BlobRow::size).sum())) {
            for (TableRows.BlobRow blob : blobs) {
                Path file = folder.fileOf(blob);
                TableRows.BlobRow stored = service.uploadBlob(
                        Files.isRegularFile(file)
                                ? Body.binary(Files.size(file), out -> Files.copy(file, out))
                                : Body.binary(new byte[0]));
                if (stored.checksum() != blob.checksum() && folder.hasIntact(blob)) {
                    throw new DamagedDataException(
                            "The service received other bytes than were sent, and nothing was restored; check the network, and try again");
                }
                newIds.put(blob.id(), stored.id());
                progress.advance(blob.size());
            }
        }
        return newIds;
    }

    private static Path newest(BackupFolder folder) throws IOException {
        return folder.catalogs().stream()
                .reduce((older, newer) -> newer)
                .orElseThrow(() -> new VeilsearchException(
                        folder.root() + " holds no whole backup; give the folder that `veilsearch backup` wrote to"));
    }
}
