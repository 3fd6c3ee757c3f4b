package org.veilsearch.ingest;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks gzip up to the last good byte. The JDK's reader takes a damaged later member for the end. */
final class Gzip extends InputStream {
    private final InputStream packed;
    private @Nullable GzipCompressorInputStream unpacked;
    private @Nullable DamagedException failure;

    Gzip(InputStream packed) {
        this.packed = packed;
    }

    static boolean hasSignature(String head) {
        return head.startsWith("\037\213");
    }

    /** The stream's content, in a stream that supports marks. */
    static InputStream unpackIfPacked(InputStream in) {
        InputStream buffered = new BufferedInputStream(in);
        return hasSignature(Content.headOf(buffered)) ? new BufferedInputStream(new Gzip(buffered)) : buffered;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (failure != null) {
            throw failure;
        }
        long before = unpackedBytes();
        try {
            if (unpacked == null) {
                unpacked = GzipCompressorInputStream.builder()
                        .setInputStream(packed)
                        .setDecompressConcatenated(true)
                        .get();
            }
            return unpacked.read(target, offset, length);
        } catch (IOException e) {
            failure = new DamagedException(e);
            int delivered = (int) (unpackedBytes() - before);
            if (delivered == 0) {
                throw failure;
            }
            return delivered;
        }
    }

    private long unpackedBytes() {
        return unpacked == null ? 0 : unpacked.getBytesRead();
    }

    @Override
    public void close() throws IOException {
        (unpacked == null ? packed : unpacked).close();
    }

    static final class DamagedException extends IOException {
        DamagedException(IOException cause) {
            super("damaged gzip data", cause);
        }
    }
}
