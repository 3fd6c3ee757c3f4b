package org.veilsearch.sdk.internal.document;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import javax.crypto.Cipher;
import javax.crypto.CipherOutputStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.Document;

/** Bytes that came as a stream and must be read again. Large ones wait in a nameless file, under a key that only this object has. */
public final class Spool implements Document.Original {
    private static final int HELD_BYTES = 1 << 20;

    private final SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
    /** The JDK closes it, and so frees its space, when it is collected. */
    private final FileChannel file;

    private Spool() throws IOException {
        this.file = FileChannel.open(
                Files.createTempFile("veilsearch-", ".spool"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    public static Document.Original of(InputStream in) throws IOException {
        byte[] start = in.readNBytes(HELD_BYTES);
        if (start.length < HELD_BYTES) {
            return () -> new ByteArrayInputStream(start);
        }
        Spool spool = new Spool();
        try {
            OutputStream out =
                    new CipherOutputStream(Channels.newOutputStream(spool.file), Primitives.aesStream(spool.key));
            out.write(start);
            in.transferTo(out);
            return spool;
        } catch (IOException | RuntimeException e) {
            spool.discard();
            throw e;
        }
    }

    /** Frees the file now. */
    public void discard() throws IOException {
        file.close();
    }

    @Override
    public InputStream open() {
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
