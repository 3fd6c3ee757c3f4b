package org.veilsearch.service.internal.document;

import java.util.zip.CRC32C;
import org.veilsearch.protocol.internal.DocumentUpload;

/**
 * Where a document's parts lie in their pack.
 *
 * @param recordChecksum covers the wrapped key too. With it a client can tell damage here from a sender's junk
 */
record Placement(
        long position, int recordSize, int textSize, long originalSize, long recordChecksum, long textChecksum) {
    static Placement of(long position, DocumentUpload document) {
        return new Placement(
                position,
                document.record().length,
                document.text().length,
                document.originalLength(),
                checksum(document.wrappedKey(), document.record()),
                checksum(document.text()));
    }

    long originalPosition() {
        return position + recordSize + textSize;
    }

    long size() {
        return originalSize + recordSize + textSize;
    }

    static long checksum(byte[]... parts) {
        CRC32C checksum = new CRC32C();
        for (byte[] part : parts) {
            checksum.update(part);
        }
        return checksum.getValue();
    }
}
