package org.veilsearch.sdk.internal.state;

import java.io.IOException;
import java.io.UncheckedIOException;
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
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** What a client keeps beside its keyring: the marks that show a rollback, and a cache of sealed objects. */
public final class LocalState {
    private static final SealedFormat MARK = new SealedFormat("MARK", "note of the newest state", 0);
    private static final SealedFormat NOTE = new SealedFormat("NOTE", "client's note", 0);

    /** File locks are held by the process, so its threads must take turns first. */
    private static final Object MARK_WRITER = new Object();

    private final @Nullable Path folder;
    private final SecretBytes key;
    private final boolean acceptRollback;
    private final MemoryBudget budget;
    /** Without a folder: by collection and subject. */
    private final Map<String, Mark> inMemory = new ConcurrentHashMap<>();

    public LocalState(@Nullable Path folder, SecretBytes master, boolean acceptRollback, MemoryBudget budget) {
        this.budget = budget;
        this.folder = folder;
        this.key = Primitives.deriveKey(master, "local state");
        this.acceptRollback = acceptRollback;
    }

    public MemoryBudget budget() {
        return budget;
    }

    public OfCollection of(String collectionId) {
        return new OfCollection(collectionId);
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

        public MemoryBudget budget() {
            return budget;
        }

        /** Read it before asking the service, or another writer's progress would look like a rollback. */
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
            boolean rolledBack = !follows;
            if (rolledBack && !acceptRollback) {
                throw new RollbackException(
                        ("The service has %s %s of '%s', which does not follow the %s that this client has"
                                        + " seen; if it was restored from a backup, run once with --accept-rollback")
                                .formatted(subject, seen.version(), collectionName, known.version()));
            }
            synchronized (MARK_WRITER) {
                try {
                    write(subject, seen, rolledBack);
                } catch (IOException e) {
                    throw unwritable(e);
                }
            }
        }

        /** Something that can be worked out again, and so counts as absent unless it is intact. */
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

        public boolean hasCache() {
            return folder != null;
        }

        /** Opens an object from the cache or, if it is missing or damaged there, fetches it. */
        public <T> T cached(String objectId, Supplier<byte[]> fetch, Function<byte[], T> open) {
            if (folder != null) {
                try {
                    return open.apply(Files.readAllBytes(cache(folder).resolve(objectId)));
                } catch (IOException | VeilsearchException e) {
                    // The service's copy decides.
                }
            }
            byte[] sealed = fetch.get();
            T value = open.apply(sealed);
            store(objectId, sealed);
            return value;
        }

        /** A torn file fails to open and is fetched again, so it needs no care. */
        public void store(String objectId, byte[] sealed) {
            if (folder != null) {
                try {
                    Files.write(DurableFiles.createPrivateFolder(cache(folder)).resolve(objectId), sealed);
                } catch (IOException e) {
                    // Without a cache, searches only start slower.
                }
            }
        }

        public void keepOnly(Set<String> objectIds) {
            if (folder != null) {
                try (Stream<Path> files = Files.list(cache(folder))) {
                    for (Path file : files.toList()) {
                        String name = String.valueOf(file.getFileName());
                        if (Ids.isId(name) && !objectIds.contains(name)) {
                            Files.deleteIfExists(file);
                        }
                    }
                } catch (IOException | UncheckedIOException e) {
                    // There is no cache yet, or the next manifest will clear it.
                }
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

        private Path cache(Path root) {
            return root.resolve("cache").resolve(id);
        }
    }
}
