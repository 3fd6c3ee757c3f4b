package org.veilsearch.sdk.internal.http;

import java.io.InputStream;
import java.util.List;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.MoveMessages;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.sdk.internal.http.Connection.Request;

/** The service's routes for backups and moves, which take the admin token. */
public record AdminApi(Connection connection) {

    public void hold(String backup) {
        connection.bytes(new Request("PUT", "/v1/backups/" + backup, null, Body.binary(new byte[0])));
    }

    public void release(String backup) {
        connection.bytes(new Request("DELETE", "/v1/backups/" + backup, null, null));
    }

    public InputStream openCatalog(String backup) {
        return connection.stream(new Request("GET", "/v1/backups/" + backup + "/catalog", null, null));
    }

    public InputStream openBlob(String id) {
        return connection.stream(new Request("GET", "/v1/blobs/" + id, null, null));
    }

    public TableRows.BlobRow uploadBlob(Body blob) {
        return connection.json(new Request("POST", "/v1/restore/blobs", null, blob), TableRows.BlobRow.class);
    }

    public void restoreCatalog(Body catalog, boolean replace, boolean keepAccess) {
        String path = "/v1/restore/catalog?id=" + Ids.random() + "&replace=" + replace + "&keepAccess=" + keepAccess;
        connection.bytes(new Request("PUT", path, null, catalog));
    }

    /** The collections whose tokens or grants wait for their owner after a restore. */
    public List<String> suspended() {
        return List.of(connection.json(new Request("GET", "/v1/restore/suspended", null, null), String[].class));
    }

    public void copyStamps(CollectionId copy, MoveMessages.Stamps stamps) {
        connection.bytes(new Request("POST", "/v1/moves/" + copy + "/stamps", null, Body.json(stamps)));
    }

    public void takeOver(CollectionId copy, MoveMessages.Takeover takeover) {
        connection.bytes(new Request("PUT", "/v1/moves/" + copy, null, Body.json(takeover)));
    }
}
