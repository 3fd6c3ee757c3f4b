package org.veilsearch.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.veilsearch.core.internal.codec.Format;

/** Lets the fuzzer past checksums. An input has a mark where one belongs, at its end or that of an object in it. */
final class Checksums {
    private static final int MARK = ByteBuffer.wrap("CRC!".getBytes(US_ASCII)).getInt();
    private static final int LEAST_BYTES = Format.HEADER_BYTES + Format.CHECKSUM_BYTES;

    private Checksums() {}

    /** Puts the mark in place of each checksum that holds. */
    static byte[] blank(byte[] bytes) {
        ByteBuffer blank = ByteBuffer.wrap(bytes.clone());
        for (Span object : objects(bytes)) {
            if (ByteBuffer.wrap(bytes).getInt(object.checksumAt) == object.checksum(bytes)) {
                blank.putInt(object.checksumAt, MARK);
            }
        }
        return blank.array();
    }

    /** Puts the right checksum in place of each mark. */
    static byte[] fill(byte[] bytes) {
        ByteBuffer filled = ByteBuffer.wrap(bytes.clone());
        for (Span object : objects(bytes)) {
            if (filled.getInt(object.checksumAt) == MARK) {
                filled.putInt(object.checksumAt, object.checksum(filled.array()));
            }
        }
        return filled.array();
    }

    /** Whatever has a length and then a header, inner objects first, and last the whole. */
    private static List<Span> objects(byte[] bytes) {
        List<Span> objects = new ArrayList<>();
        for (int start = bytes.length - LEAST_BYTES; start >= Integer.BYTES; start--) {
            if (bytes[start + 4] == ~bytes[start + 5] && bytes[start] >= 'A' && bytes[start] <= 'Z') {
                int length = ByteBuffer.wrap(bytes).getInt(start - Integer.BYTES);
                if (length >= LEAST_BYTES && length <= bytes.length - start) {
                    objects.add(new Span(start, start + length - Format.CHECKSUM_BYTES));
                }
            }
        }
        if (bytes.length >= LEAST_BYTES) {
            objects.add(new Span(0, bytes.length - Format.CHECKSUM_BYTES));
        }
        return objects;
    }

    private record Span(int start, int checksumAt) {
        int checksum(byte[] bytes) {
            CRC32C crc = new CRC32C();
            crc.update(bytes, start, checksumAt - start);
            return (int) crc.getValue();
        }
    }
}
