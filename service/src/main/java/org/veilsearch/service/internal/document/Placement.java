package org.veilsearch.service.internal.document;

import java.util.zip.CRC32C;
import org.veilsearch.protocol.internal.DocumentUpload;

/**
 * Where a document's parts lie in their pack: record, text, a ranked inbox's index, and original.
 *
 * @param recordChecksum covers the wrapped key too. With it a client can tell damage here from a sender's junk
 */
record Placement(
        long position,
        int recordSize,
        int textSize,
        int indexSize,
        long originalSize,
        long recordChecksum,
        long textChecksum,
        long indexChecksum,
        long wholeChecksum) {
    static Placement of(long position, DocumentUpload document, byte[] index, long wholeChecksum) {
        return new Placement(
                position,
                document.record().length,
                document.text().length,
                index.length,
                document.originalLength(),
                checksum(document.wrappedKey(), document.record()),
                checksum(document.text()),
                checksum(index),
                wholeChecksum);
    }

    /** The bytes that a reader is sent, which lie at the start. */
    long replySize(boolean withText) {
        return (long) recordSize + (withText ? textSize : 0);
    }

    long indexPosition() {
        return position + recordSize + textSize;
    }

    long originalPosition() {
        return indexPosition() + indexSize;
    }

    long size() {
        return originalPosition() + originalSize - position;
    }

    static long checksum(byte[]... parts) {
        CRC32C checksum = new CRC32C();
        for (byte[] part : parts) {
            checksum.update(part);
        }
        return checksum.getValue();
    }
}
