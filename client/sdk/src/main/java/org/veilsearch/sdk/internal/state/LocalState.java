package org.veilsearch.sdk.internal.state;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.Provider;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** What a client keeps beside its keyring: the marks that show a rollback, its notes, its cache and its memory. */
public final class LocalState {
    private static final SealedFormat MARK = new SealedFormat("MARK", "note of the newest state", 0);
    private static final SealedFormat NOTE = new SealedFormat(new Format("NOTE", 2, "client's note"), 0);

    /** File locks are held by the process, so its threads must take turns first. */
    private static final Object MARK_WRITER = new Object();

    private final @Nullable Path folder;
    private final SecretBytes key;
    private final boolean acceptRollback;
    private final ClientMemory memory;
    private final DiskCache cache;
    private final IndexListener indexListener;
    /** The marks of a client without a folder, by collection and subject. */
    private final Set<Runnable> laterTasks = ConcurrentHashMap.newKeySet();

    private final Map<String, Mark> inMemory = new ConcurrentHashMap<>();

    public LocalState(Provider.Settings settings) {
        this.folder = settings.stateFolder();
        this.key = Primitives.deriveKey(settings.master(), "local state");
        this.acceptRollback = settings.acceptRollback();
        this.indexListener = settings.indexListener();
        this.memory = new ClientMemory(settings.memoryBytes());
        this.cache = new DiskCache(folder == null ? null : folder.resolve("cache"), settings.cacheBytes(), memory);
    }

    public ClientMemory memory() {
        return memory;
    }

    public void close() {
        laterTasks.clear();
        memory.clear();
        cache.close();
    }

    public OfCollection of(String collectionId) {
        return new OfCollection(collectionId);
    }

    private static Runnable unlessDropped(WeakReference<Runnable> task, WeakReference<Set<Runnable>> tasks) {
        return () -> Optional.ofNullable(task.get())
                .filter(due -> Optional.ofNullable(tasks.get())
                        .filter(all -> all.remove(due))
                        .isPresent())
                .ifPresent(Runnable::run);
    }

    private static VeilsearchException unwritable(IOException cause) {
        return new VeilsearchException(
                "The client's state cannot be written: " + DurableFiles.reason(cause) + "; make its folder writable",
                cause);
    }

    /** The state of one collection. Thread-safe, and processes may share it. */
    public final class OfCollection {
        private final String id;
        private final Map<String, byte[]> notes = new ConcurrentHashMap<>();

        private OfCollection(String id) {
            this.id = id;
        }

        public ClientMemory memory() {
            return memory;
        }

        public CacheFolder cache() {
            return new CacheFolder(cache, id);
        }

        public IndexListener indexListener() {
            return indexListener;
        }

        /** Wraps a task for a timer. It does not run if the client is closed or collected first, and keeps no client alive. */
        public Runnable whileOpen(Runnable task) {
            laterTasks.add(task);
            return unlessDropped(new WeakReference<>(task), new WeakReference<>(laterTasks));
        }

        /** Read the mark before asking the service, or another writer's progress would look like a rollback. */
        public Mark read(String subject) {
            if (folder == null) {
                return inMemory.getOrDefault(id + subject, Mark.NONE);
            }
            Path file = markFile(folder, subject);
            try {
                return MARK.open(key, id + subject, Files.readAllBytes(file), in -> new Mark(in.i64(), in.string()));
            } catch (NoSuchFileException e) {
                return Mark.NONE;
            } catch (IOException | DamagedDataException e) {
                if (acceptRollback) {
                    return Mark.NONE;
                }
                throw new DamagedDataException(
                        "The file " + file + ", which notes the newest state seen, cannot be read;"
                                + " run once with --accept-rollback to trust the service's state");
            }
        }

        /** Notes what the service has now, and fails unless that follows from what was known. */
        public void advance(String subject, Mark known, Mark seen, boolean follows, String collectionName) {
            if (follows && seen.equals(known)) {
                return;
            }
            if (!follows && !acceptRollback) {
                throw new RollbackException(
                        ("The service has %s %s of '%s', which does not follow the %s that this client has"
                                        + " seen; if it was restored from a backup, run once with --accept-rollback")
                                .formatted(subject, seen.version(), collectionName, known.version()));
            }
            synchronized (MARK_WRITER) {
                try {
                    write(subject, seen, !follows);
                } catch (IOException e) {
                    throw unwritable(e);
                }
            }
        }

        /** A note can be worked out again, and so counts as absent unless it is intact. */
        public <T> Optional<T> note(String subject, Function<Decoder, T> content) {
            try {
                byte[] bytes = folder == null ? notes.get(subject) : Files.readAllBytes(markFile(folder, subject));
                return Optional.ofNullable(bytes).map(found -> NOTE.open(key, id + subject, found, content));
            } catch (IOException | VeilsearchException e) {
                return Optional.empty();
            }
        }

        public void keepNote(String subject, Consumer<Encoder> content) {
            byte[] bytes = NOTE.seal(key, id + subject, content);
            if (folder == null) {
                notes.put(subject, bytes);
                return;
            }
            try {
                DurableFiles.createPrivateFolder(folder.resolve("marks"));
                DurableFiles.replace(markFile(folder, subject), out -> out.write(bytes));
            } catch (IOException e) {
                throw unwritable(e);
            }
        }

        private void write(String subject, Mark seen, boolean backwards) throws IOException {
            if (folder == null) {
                inMemory.merge(
                        id + subject, seen, (old, given) -> backwards || given.version() > old.version() ? given : old);
                return;
            }
            Path marks = DurableFiles.createPrivateFolder(folder.resolve("marks"));
            try (FileChannel lock =
                    FileChannel.open(marks.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                if (backwards || seen.version() > read(subject).version()) {
                    byte[] sealed = MARK.seal(
                            key, id + subject, out -> out.i64(seen.version()).string(seen.commit()));
                    DurableFiles.replace(markFile(folder, subject), out -> out.write(sealed));
                }
            }
        }

        private Path markFile(Path root, String subject) {
            return root.resolve("marks").resolve(id + "." + subject);
        }
    }
}
