package org.veilsearch.service.internal.backup;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.service.internal.access.EndedAccess;
import org.veilsearch.service.internal.blob.Blob;
import org.veilsearch.service.internal.blob.BlobWriter;
import org.veilsearch.service.internal.blob.Blobs;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.failure.ServiceException;

/** The catalog as {@link TableRows}, out of one moment and back in. */
@Component
record Dump(Catalog catalog, Blobs blobs, EndedAccess ended) {
    /** The tables of a backup, each after those that it refers to. The others hold only what is running. */
    private static final List<String> TABLES = List.of(
            "store",
            "collection",
            "ended_access",
            "blob",
            "manifest",
            "reader_grant",
            "grant_key",
            "token",
            "token_issuer",
            "removal_receipt",
            "lease",
            "finished_write",
            "segment_object",
            "document",
            "capsule",
            "tag_pack");

    private static final int FRAME_BYTES = 1 << 20;

    void write(OutputStream out) {
        catalog.writeAlone("INSERT INTO store VALUES (1, ?) ON CONFLICT DO NOTHING", Ids.random());
        catalog.readSnapshot(statement -> {
            for (String table : TABLES) {
                String sql = table.equals("blob")
                        ? "SELECT id, size, checksum FROM blob WHERE NOT EXISTS (SELECT 1 FROM unused_blob WHERE unused_blob.id = blob.id)"
                        : "SELECT * FROM " + table;
                try (ResultSet rows = statement.executeQuery(sql)) {
                    write(table, rows, out);
                }
            }
            return true;
        });
        write(TableRows.END, out);
    }

    /**
     * Restores all or nothing, and once for each id. The backup's blobs must have been uploaded, and the rows must name
     * them by their new ids.
     */
    void restore(String id, InputStream in, boolean replace, boolean keepAccess) {
        catalog.writeExclusively(() -> {
            if (catalog.number("SELECT COUNT(*) FROM finished_write WHERE id = ?", id) > 0) {
                return;
            }
            RestoredAccess access = new RestoredAccess(catalog, ended);
            for (TableRows rows = read(in); !rows.isEnd(); rows = read(in)) {
                ServiceException.require(
                        TABLES.contains(rows.table()) && columnsOf(rows.table()).containsAll(rows.columns()),
                        "The backup has a table or a column that this release does not know; upgrade the service");
                if (rows.table().equals("blob")) {
                    rows.blobs().forEach(blob -> blobs.attach(new Blob(blob.id(), blob.size(), blob.checksum())));
                } else if (rows.table().equals("collection")) {
                    rows.column("id").forEach(collection -> access.noteBefore(new CollectionId(collection.toString())));
                    restoreCollections(rows, replace);
                    catalog.updateEach(
                            "INSERT INTO finished_write VALUES (?, ?, ?)",
                            rows.column("id").stream().map(collection -> new Object[] {collection, id, catalog.now()}));
                } else if (!rows.table().equals("store")) {
                    insert(rows);
                }
            }
            access.settle(keepAccess);
        });
    }

    private List<String> columnsOf(String table) {
        return catalog.query(
                "SELECT * FROM " + table + " WHERE 1 = 0", (ResultSetExtractor<List<String>>) Dump::columnsOf);
    }

    private static List<String> columnsOf(ResultSet result) throws SQLException {
        ResultSetMetaData description = result.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int column = 1; column <= description.getColumnCount(); column++) {
            columns.add(description.getColumnName(column));
        }
        return columns;
    }

    private void restoreCollections(TableRows rows, boolean replace) {
        List<Object> ids = rows.column("id");
        List<Object> names = rows.column("name");
        for (int i = 0; i < ids.size(); i++) {
            int deleted = catalog.update("DELETE FROM collection WHERE id = ? OR name = ?", ids.get(i), names.get(i));
            if (deleted > 0 && !replace) {
                throw new ServiceException(
                        ErrorCode.COLLECTION_EXISTS,
                        "The service has a collection '" + names.get(i)
                                + "', and nothing was restored; drop it, or restore with --replace");
            }
        }
        insert(rows);
        // Replicas cache by this count, so it must not come to a value that it had before the restore.
        catalog.updateEach(
                "UPDATE collection SET removals = ? WHERE id = ?", ids.stream().map(id ->
                        new Object[] {catalog.now() << 16, id}));
    }

    private void insert(TableRows rows) {
        // What this store knows as ended stays, beside what the backup knows.
        String conflicts = rows.table().equals("ended_access") ? " ON CONFLICT DO NOTHING" : "";
        String places = "?,".repeat(rows.columns().size() - 1) + "?";
        catalog.updateEach(
                "INSERT INTO " + rows.table() + " (" + String.join(",", rows.columns()) + ") VALUES (" + places + ")"
                        + conflicts,
                rows.rows().stream().map(List::toArray));
    }

    private static void write(String table, ResultSet result, OutputStream out) throws SQLException {
        List<String> columns = columnsOf(result);
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long bytes = 0;
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int column = 1; column <= columns.size(); column++) {
                Object value = result.getObject(column);
                row.add(value instanceof Number number ? (Object) number.longValue() : value);
                bytes += value instanceof byte[] array ? array.length : Ids.BYTES;
            }
            rows.add(row);
            if (bytes >= FRAME_BYTES) {
                write(new TableRows(table, columns, rows), out);
                rows.clear();
                bytes = 0;
            }
        }
        write(new TableRows(table, columns, rows), out);
    }

    private static void write(TableRows rows, OutputStream out) {
        try {
            Frames.write(out, rows.encode());
        } catch (IOException e) {
            throw BlobWriter.failed(e);
        }
    }

    private static TableRows read(InputStream in) {
        try {
            return TableRows.decode(Frames.read(in));
        } catch (IOException e) {
            throw new ServiceException(
                    ErrorCode.INVALID_REQUEST,
                    "The backup's catalog is cut short, and nothing was restored; use an intact copy");
        }
    }
}
