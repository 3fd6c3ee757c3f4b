package org.veilsearch.ingest;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.apache.commons.io.function.IOConsumer;
import org.apache.tika.io.TemporaryResources;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;

/** Content for the formats that need random access. A part is held in memory, to keep plaintext off the disk. */
interface Seekable {
    SeekableByteChannel openChannel() throws IOException;

    TikaInputStream openForTika() throws IOException;

    /** What Tika cannot open in memory, such as a damaged OLE file, it would try again from a copy on disk. */
    default TikaInputStream openOleForTika() throws IOException {
        return openForTika();
    }

    static void with(Content content, Extraction out, IOConsumer<Seekable> reader) throws IOException {
        if (content.file() != null) {
            reader.accept(new OnDisk(content.file()));
            return;
        }
        byte[] bytes = content.in().readNBytes(out.bufferRoom());
        if (content.in().read() >= 0) {
            out.problem("is over the limit of " + (Limits.BUFFERED_BYTES >> 20)
                    + " MB for a file within a file or an upload");
            return;
        }
        out.countBuffered(bytes.length);
        try {
            reader.accept(new InMemory(bytes));
        } finally {
            out.countBuffered(-bytes.length);
        }
    }

    record OnDisk(Path file) implements Seekable {
        @Override
        public SeekableByteChannel openChannel() throws IOException {
            return Files.newByteChannel(file);
        }

        @Override
        public TikaInputStream openForTika() throws IOException {
            return TikaInputStream.get(file);
        }
    }

    record InMemory(byte[] bytes) implements Seekable {
        @Override
        public SeekableByteChannel openChannel() {
            return new SeekableInMemoryByteChannel(bytes);
        }

        @Override
        public TikaInputStream openForTika() {
            return TikaInputStream.get(bytes);
        }

        @Override
        public TikaInputStream openOleForTika() {
            return TikaInputStream.get(() -> new ByteArrayInputStream(bytes), new NoFiles(), new Metadata());
        }
    }

    final class NoFiles extends TemporaryResources {
        @Override
        public Path createTempFile(String suffix) throws IOException {
            throw new IOException("plaintext stays off the disk");
        }
    }
}
