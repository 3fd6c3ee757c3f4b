package org.veilsearch.service.internal.blob;

import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.ServiceException;

/** A whole blob. The checksum is a CRC-32C. */
public record Blob(String id, long size, long checksum) {
    public ServiceException damaged(String problem) {
        return damaged(id, problem);
    }

    static ServiceException damaged(String id, String problem) {
        return new ServiceException(
                ErrorCode.DAMAGED_OBJECT,
                "The service's blob " + id + " is damaged: " + problem + "; restore it from a backup");
    }
}
