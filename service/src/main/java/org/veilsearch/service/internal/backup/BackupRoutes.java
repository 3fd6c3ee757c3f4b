package org.veilsearch.service.internal.backup;

import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.service.internal.access.Tokens;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.web.Binary;

@RestController
@RequestMapping("/v1")
record BackupRoutes(Catalog catalog, Dump dump, Blobs blobs, DataFolder data) {
    private static final Duration HOLD = Duration.ofHours(24);

    @Operation(summary = "Start a backup, or renew it: no blob is deleted until it ends, or for a day")
    @PutMapping("/backups/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void holdBlobs(@PathVariable String id) {
        catalog.writeAlone(
                "INSERT INTO backup_hold VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET expires_at = excluded.expires_at",
                Ids.require(id),
                catalog.now() + HOLD.toMillis());
    }

    @Operation(summary = "End a backup")
    @DeleteMapping("/backups/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void releaseBlobs(@PathVariable String id) {
        catalog.writeAlone("DELETE FROM backup_hold WHERE id = ? OR expires_at <= ?", Ids.require(id), catalog.now());
    }

    @Operation(summary = "Start a backup, and stream the catalog as it is at one moment")
    @GetMapping(path = "/backups/{id}/catalog", produces = Binary.TYPE)
    void dumpCatalog(@PathVariable String id, HttpServletResponse response) throws IOException {
        holdBlobs(id);
        try (FileChannel file = scratchFile()) {
            OutputStream out = Channels.newOutputStream(file);
            dump.write(out);
            response.setContentType(Binary.TYPE);
            response.setContentLengthLong(file.size());
            Channels.newInputStream(file.position(0)).transferTo(response.getOutputStream());
        }
    }

    @Operation(summary = "Stream a whole blob")
    @GetMapping(path = "/blobs/{id}", produces = Binary.TYPE)
    void readBlob(@PathVariable String id, HttpServletResponse response) throws IOException {
        String sql = "SELECT size FROM blob WHERE id = ? AND size IS NOT NULL";
        long size = catalog.find(sql, (row, n) -> row.getLong(1), Ids.require(id))
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_OBJECT, "There is no blob " + id + "; start the backup again"));
        Binary.send(blobs.open(id, 0, size), response);
    }

    @Operation(summary = "Store a backup's blob under a new id, until a restored catalog names it")
    @PostMapping(path = "/restore/blobs", consumes = Binary.TYPE)
    TableRows.BlobRow uploadBlob(HttpServletRequest request) throws IOException {
        try (BlobWriter writer = blobs.create()) {
            request.getInputStream().transferTo(writer);
            Blob blob = writer.finishForLater();
            return new TableRows.BlobRow(blob.id(), blob.size(), blob.checksum());
        }
    }

    @Operation(
            summary =
                    "Restore the collections of a backup's catalog, all or none; a repeat with the same id does nothing")
    @PutMapping(path = "/restore/catalog", consumes = Binary.TYPE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void restoreCatalog(
            @RequestParam String id,
            @RequestParam(defaultValue = "false") boolean replace,
            @RequestParam(defaultValue = "false") boolean keepAccess,
            HttpServletRequest request)
            throws IOException {
        try (FileChannel file = scratchFile()) {
            request.getInputStream().transferTo(Channels.newOutputStream(file));
            dump.restore(
                    Ids.require(id),
                    new BufferedInputStream(Channels.newInputStream(file.position(0))),
                    replace,
                    keepAccess);
        }
    }

    @Operation(summary = "List the collections whose tokens or grants a restore has suspended")
    @GetMapping("/restore/suspended")
    List<String> listSuspended() {
        String sql = "SELECT name FROM collection WHERE id IN (SELECT collection_id FROM token WHERE suspended = 1"
                + Tokens.UNEXPIRED + ") ORDER BY name";
        return catalog.query(sql, (row, n) -> row.getString(1), catalog.now());
    }

    /** A catalog passes through a file, so that no transaction waits for the network. */
    private FileChannel scratchFile() {
        try {
            return data.openScratchFile();
        } catch (IOException e) {
            throw BlobWriter.failed(e);
        }
    }
}
