package org.veilsearch.service.internal.blob;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;

/** A whole blob. The checksum is a CRC-32C. */
public record Blob(String id, long size, long checksum) {
    /** From a row that starts with the three. */
    public static Blob read(ResultSet row) throws SQLException {
        return new Blob(row.getString(1), row.getLong(2), row.getLong(3));
    }

    public ServiceException damaged(String problem) {
        return damaged(id, problem);
    }

    static ServiceException damaged(String id, String problem) {
        return new ServiceException(
                ErrorCode.DAMAGED_OBJECT,
                "The service's blob " + id + " is damaged: " + problem + "; restore it from a backup");
    }
}
