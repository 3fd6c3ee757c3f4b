package org.veilsearch.sdk.internal.seal;

import com.google.crypto.tink.subtle.AesGcmHkdfStreaming;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/** Streams that are sealed in chunks, so that a reader gets only authenticated bytes and notices a cut. */
public final class SealedChunks {
    public static final int CHUNK_BYTES = 16 << 10;

    private final AesGcmHkdfStreaming chunks;
    private final byte[] associatedData;

    public SealedChunks(SecretBytes key, byte[] associatedData) {
        this.chunks = Primitives.call(
                () -> new AesGcmHkdfStreaming(key.expose(), "HmacSha256", Primitives.KEY_BYTES, CHUNK_BYTES, 0));
        this.associatedData = associatedData;
    }

    public long sealedBytes(long plainBytes) {
        return chunks.expectedCiphertextSize(plainBytes);
    }

    /** Closing it writes the last chunk, and leaves the target open. */
    public OutputStream sealingTo(OutputStream target) throws IOException {
        OutputStream keptOpen = new FilterOutputStream(target) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                out.write(bytes, offset, length);
            }

            @Override
            public void close() {}
        };
        try {
            return chunks.newEncryptingStream(keptOpen, associatedData);
        } catch (GeneralSecurityException e) {
            throw providerFailed(e);
        }
    }

    public InputStream opening(InputStream sealed) throws IOException {
        try {
            return chunks.newDecryptingStream(sealed, associatedData);
        } catch (GeneralSecurityException e) {
            throw providerFailed(e);
        }
    }

    private static IllegalStateException providerFailed(GeneralSecurityException cause) {
        return new IllegalStateException("The JVM's cryptography provider failed", cause);
    }
}
