package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.store.BaseDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.store.OutputStreamIndexOutput;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.pages.PageWriter;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.state.CacheFolder;
import org.veilsearch.sdk.internal.state.LocalState;

/** Where Lucene writes while it builds a segment. Its files are sealed in pages, under a key that only this object has. */
final class ScratchDirectory extends BaseDirectory {
    private final LocalState.OfCollection local;
    private final SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
    private final Map<String, Path> paths = new ConcurrentSkipListMap<>();
    private final Map<Path, SealedFile> open = new ConcurrentHashMap<>();
    private final AtomicLong temporaries = new AtomicLong();

    ScratchDirectory(LocalState.OfCollection local) {
        super(NoLockFactory.INSTANCE);
        this.local = local;
    }

    @Override
    public IndexOutput createOutput(String name, IOContext context) throws IOException {
        Path path = local.cache().newPending();
        paths.put(name, path);
        return new OutputStreamIndexOutput(name, name, new PageWriter(CacheFolder.create(path), key, ""), 1 << 13);
    }

    @Override
    public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) throws IOException {
        return createOutput(getTempFileName(prefix, suffix, temporaries.getAndIncrement()), context);
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        Path path = pathOf(name);
        SealedFile file = open.get(path);
        if (file == null) {
            file = new SealedFile(path, key, "", local.memory().pages());
            open.put(path, file);
        }
        return file.content();
    }

    @Override
    public long fileLength(String name) throws IOException {
        return openInput(name, IOContext.DEFAULT).length();
    }

    @Override
    public String[] listAll() {
        return paths.keySet().toArray(String[]::new);
    }

    @Override
    public void rename(String source, String target) throws IOException {
        paths.put(target, pathOf(source));
        paths.remove(source);
    }

    @Override
    public void deleteFile(String name) {
        Path path = paths.remove(name);
        if (path != null) {
            Optional.ofNullable(open.remove(path)).ifPresent(SealedFile::close);
            local.cache().discard(path);
        }
    }

    @Override
    public void close() {
        paths.keySet().forEach(this::deleteFile);
    }

    /** Nothing here outlives the process, so nothing need be durable. */
    @Override
    public void sync(Collection<String> names) {}

    @Override
    public void syncMetaData() {}

    @Override
    public Set<String> getPendingDeletions() {
        return Set.of();
    }

    private Path pathOf(String name) throws NoSuchFileException {
        return Optional.ofNullable(paths.get(name)).orElseThrow(() -> new NoSuchFileException(name));
    }
}
