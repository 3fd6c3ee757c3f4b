package org.veilsearch.service.internal.blob;

import java.io.EOFException;
import java.nio.file.NoSuchFileException;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;

/** A whole blob. The checksum is a CRC-32C. */
public record Blob(String id, long size, long checksum) {
    /** Reads a row that starts with a blob's id, size and checksum. */
    public static Blob read(ResultSet row) throws SQLException {
        return new Blob(row.getString(1), row.getLong(2), row.getLong(3));
    }

    public ServiceException damaged(String problem) {
        return damaged(id, problem);
    }

    static ServiceException unreadable(String id, Exception cause) {
        if (cause instanceof EOFException) {
            return damaged(id, "it is cut short");
        }
        return damaged(id, cause instanceof NoSuchFileException ? "it is missing" : "it cannot be read");
    }

    private static ServiceException damaged(String id, String problem) {
        return new ServiceException(
                ErrorCode.DAMAGED_OBJECT,
                "The service's blob " + id + " is damaged: " + problem + "; restore it from a backup");
    }
}
