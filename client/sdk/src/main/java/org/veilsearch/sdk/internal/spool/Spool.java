package org.veilsearch.sdk.internal.spool;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import javax.crypto.Cipher;
import javax.crypto.CipherOutputStream;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;

/** Bytes that came as a stream and must be read again. Large ones wait in a nameless file, under a key that only this object has. */
public final class Spool implements Closeable {
    private static final int HELD_BYTES = 1 << 20;

    private final SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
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
            content.writeTo(new CipherOutputStream(Channels.newOutputStream(file), Primitives.aesStream(key)));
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

    public InputStream open() {
        FileChannel file = spilled;
        if (file == null) {
            return new ByteArrayInputStream(held);
        }
        Cipher cipher = Primitives.aesStream(key);
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
            }

            @Override
            public int read(byte[] target, int offset, int length) throws IOException {
                int count = file.read(ByteBuffer.wrap(target, offset, length), position);
                if (count > 0) {
                    position += Primitives.call(() -> cipher.update(target, offset, count, target, offset));
                }
                return count;
            }
        };
    }
}
