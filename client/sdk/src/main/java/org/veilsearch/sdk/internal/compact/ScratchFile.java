package org.veilsearch.sdk.internal.compact;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.pages.PageWriter;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.state.CacheFolder;
import org.veilsearch.sdk.internal.state.LocalState;

/**
 * A file of a {@link ScratchDirectory}, written once and then read. It stays in memory while it is small, because even the
 * smallest segment has some twenty files. A larger one is sealed in pages on the cache's disk.
 */
final class ScratchFile extends OutputStream {
    static final int MOST_BYTES_IN_MEMORY = 64 << 10;

    private final LocalState.OfCollection local;
    private final SecretBytes key;
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private OutputStream target = start;
    private long length;
    private @Nullable Path path;
    private @Nullable SealedFile opened;

    ScratchFile(LocalState.OfCollection local, SecretBytes key) {
        this.local = local;
        this.key = key;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int count) throws IOException {
        length += count;
        if (path == null && length > MOST_BYTES_IN_MEMORY) {
            path = local.cache().newPending();
            target = new PageWriter(CacheFolder.create(path), key, "");
            start.writeTo(target);
        }
        target.write(bytes, offset, count);
    }

    @Override
    public void close() throws IOException {
        target.close();
    }

    long length() {
        return length;
    }

    IndexInput read(String name) throws IOException {
        if (path == null) {
            return new ByteBuffersIndexInput(
                    new ByteBuffersDataInput(List.of(ByteBuffer.wrap(start.toByteArray()))), name);
        } else if (opened == null) {
            opened = new SealedFile(path, key, "", local.memory().pages());
        }
        return opened.content();
    }

    void delete() {
        if (opened != null) {
            opened.close();
        }
        if (path != null) {
            local.cache().discard(path);
        }
    }
}
