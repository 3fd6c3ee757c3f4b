package org.veilsearch.sdk.internal.spool;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.seal.SealedChunks;

/** Bytes that came as a stream and must be read again. Large ones wait in a nameless file, under a key that only this object has. */
public final class Spool implements Closeable {
    private static final int HELD_BYTES = 1 << 20;

    /** Unauthenticated, damage to the file would be stored as the original. */
    private final SealedChunks chunks = new SealedChunks(SecretBytes.random(Primitives.KEY_BYTES), new byte[0]);

    private final byte[] held;

    /** Absent if the bytes are few enough to hold. The JDK closes it, and so frees its space, when it is collected. */
    private final @Nullable FileChannel spilled;

    /** Reads the stream to its end, and leaves it open. */
    public Spool(InputStream in) throws IOException {
        byte[] first = in.readNBytes(HELD_BYTES);
        held = first.length < HELD_BYTES ? first : new byte[0];
        spilled = first.length < HELD_BYTES
                ? null
                : spill(out -> {
                    out.write(first);
                    in.transferTo(out);
                });
    }

    /** Keeps what the content writes, which is about so many bytes. */
    public Spool(long length, DurableFiles.Content content) throws IOException {
        ByteArrayOutputStream few = new ByteArrayOutputStream();
        if (length < HELD_BYTES) {
            content.writeTo(few);
        }
        held = few.toByteArray();
        spilled = length < HELD_BYTES ? null : spill(content);
    }

    /** For callers whose source fails only with unchecked exceptions, so that any other failure is the file's. */
    public static Spool orExplained(IOSupplier<Spool> spool) {
        try {
            return requireNonNull(spool.get());
        } catch (IOException e) {
            throw new VeilsearchException(
                    "A large original cannot wait in the temporary folder: " + DurableFiles.reason(e)
                            + "; free some of its disk, or set java.io.tmpdir",
                    e);
        }
    }

    private FileChannel spill(DurableFiles.Content content) throws IOException {
        FileChannel file = FileChannel.open(
                Files.createTempFile("veilsearch-", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        try {
            OutputStream out = chunks.sealingTo(Channels.newOutputStream(file));
            content.writeTo(out);
            out.close();
            return file;
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** Frees the file now. */
    @Override
    public void close() throws IOException {
        if (spilled != null) {
            spilled.close();
        }
    }

    public InputStream open() throws IOException {
        FileChannel file = spilled;
        if (file == null) {
            return new ByteArrayInputStream(held);
        }
        InputStream sealed = new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = file.read(ByteBuffer.wrap(target, offset, length), position);
                position += Math.max(0, count);
                return count;
            }
        };
        return chunks.opening(sealed);
    }
}
