package org.veilsearch.sdk.internal.http;

import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.TableRows;

/** The service's routes for backups. */
public record AdminApi(Connection connection) {
    private static final int ANSWER_BYTES = 1 << 16;

    public void hold(String backup) {
        call("PUT", "/v1/backups/" + backup, Body.binary(new byte[0]));
    }

    public void release(String backup) {
        call("DELETE", "/v1/backups/" + backup, null);
    }

    public InputStream openCatalog(String backup) {
        return connection.stream(new Connection.Request("GET", "/v1/backups/" + backup + "/catalog", null, null));
    }

    public InputStream openBlob(String id) {
        return connection.stream(new Connection.Request("GET", "/v1/blobs/" + id, null, null));
    }

    public TableRows.BlobRow uploadBlob(Body blob) {
        return Json.read(call("POST", "/v1/restore/blobs", blob), TableRows.BlobRow.class)
                .orElseThrow(() -> connection.notAService("its answer is not the expected JSON"));
    }

    public void restoreCatalog(Body catalog, boolean replace) {
        call("PUT", "/v1/restore/catalog?id=" + Ids.random() + "&replace=" + replace, catalog);
    }

    private byte[] call(String method, String path, @Nullable Body body) {
        return connection.call(new Connection.Request(method, path, null, body), in -> in.readNBytes(ANSWER_BYTES));
    }
}
