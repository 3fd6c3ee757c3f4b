package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
import org.veilsearch.sdk.internal.state.LocalState;

/** Where Lucene writes while it builds a segment. What reaches the disk is sealed under a key that only this object has. */
final class ScratchDirectory extends BaseDirectory {
    private final LocalState.OfCollection local;
    private final SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
    private final Map<String, ScratchFile> files = new ConcurrentSkipListMap<>();
    private final AtomicLong temporaries = new AtomicLong();

    ScratchDirectory(LocalState.OfCollection local) {
        super(NoLockFactory.INSTANCE);
        this.local = local;
    }

    @Override
    public IndexOutput createOutput(String name, IOContext context) throws IOException {
        ScratchFile file = new ScratchFile(local, key);
        files.put(name, file);
        return new OutputStreamIndexOutput(name, name, file, 1 << 13);
    }

    @Override
    public IndexOutput createTempOutput(String prefix, String suffix, IOContext context) throws IOException {
        return createOutput(getTempFileName(prefix, suffix, temporaries.getAndIncrement()), context);
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        return named(name).read(name);
    }

    @Override
    public long fileLength(String name) throws IOException {
        return named(name).length();
    }

    @Override
    public String[] listAll() {
        return files.keySet().toArray(String[]::new);
    }

    @Override
    public void rename(String source, String target) throws IOException {
        files.put(target, named(source));
        files.remove(source);
    }

    @Override
    public void deleteFile(String name) {
        Optional.ofNullable(files.remove(name)).ifPresent(ScratchFile::delete);
    }

    @Override
    public void close() {
        files.keySet().forEach(this::deleteFile);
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

    private ScratchFile named(String name) throws NoSuchFileException {
        return Optional.ofNullable(files.get(name)).orElseThrow(() -> new NoSuchFileException(name));
    }
}
