package org.veilsearch.sdk.internal.http;

import java.io.InputStream;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.TableRows;
import org.veilsearch.sdk.internal.http.Connection.Request;

/** The service's routes for backups. */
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

    public void restoreCatalog(Body catalog, boolean replace) {
        connection.bytes(
                new Request("PUT", "/v1/restore/catalog?id=" + Ids.random() + "&replace=" + replace, null, catalog));
    }
}
