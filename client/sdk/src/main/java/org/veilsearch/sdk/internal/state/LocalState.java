package org.veilsearch.sdk.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.Provider;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** What a client keeps beside its keyring: the marks that show a rollback, its notes, its cache and its memory. */
public final class LocalState {
    static final String IF_RESTORED = "if it was restored from a backup";

    private static final SealedFormat MARK = new SealedFormat("MARK", "note of the newest state", 0);
    private static final SealedFormat NOTE = new SealedFormat(new Format("NOTE", 2, "client's note"), 0);

    private final MarkFiles marks;
    private final SecretBytes key;
    private final boolean acceptRollback;
    private final ClientMemory memory;
    private final DiskCache cache;
    private final IndexListener indexListener;

    private final Set<Runnable> laterTasks;

    public LocalState(Provider.Settings settings) {
        Path folder = settings.stateFolder();
        this.marks = new MarkFiles(folder == null ? null : folder.resolve("marks"));
        this.key = keyOf(settings.master());
        this.laterTasks = ConcurrentHashMap.newKeySet();
        this.acceptRollback = settings.acceptRollback();
        this.indexListener = settings.indexListener();
        this.memory = new ClientMemory(settings.memoryBytes());
        this.cache = new DiskCache(folder == null ? null : folder.resolve("cache"), settings.cacheBytes(), memory);
    }

    private LocalState(LocalState shared, SecretBytes master) {
        this.marks = shared.marks;
        this.key = keyOf(master);
        this.laterTasks = shared.laterTasks;
        this.acceptRollback = shared.acceptRollback;
        this.indexListener = shared.indexListener;
        this.memory = shared.memory;
        this.cache = shared.cache;
    }

    /** The same folder, memory and cache, with the notes of another master key. */
    public LocalState under(SecretBytes master) {
        return new LocalState(this, master);
    }

    private static SecretBytes keyOf(SecretBytes master) {
        return Primitives.deriveKey(master, "local state");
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

    /** The state that is kept under a text, such as a collection's name. The files' names do not show the text. */
    OfCollection ofText(String text) {
        return of(HexFormat.of().formatHex(Primitives.prf(key, "file name", text.getBytes(UTF_8)), 0, Ids.BYTES));
    }

    private static Runnable unlessDropped(WeakReference<Runnable> task, WeakReference<Set<Runnable>> tasks) {
        return () -> Optional.ofNullable(task.get())
                .filter(due -> Optional.ofNullable(tasks.get())
                        .filter(all -> all.remove(due))
                        .isPresent())
                .ifPresent(Runnable::run);
    }

    /** The state of one collection. Thread-safe, and processes may share it. */
    public final class OfCollection {
        private final String id;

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
            return open(MARK, subject, in -> new Mark(in.i64(), in.string())).orElse(Mark.NONE);
        }

        /** Notes what the service has now, and fails unless that follows from what was known. */
        public void advance(String subject, Mark known, Mark seen, boolean follows, String collectionName) {
            if (follows && seen.equals(known)) {
                return;
            } else if (!follows) {
                requireAccepted(subject, known, seen, collectionName);
            }
            marks.update(
                    fileName(subject),
                    () -> follows && seen.version() <= read(subject).version()
                            ? Optional.empty()
                            : Optional.of(MARK.seal(
                                    key,
                                    id + subject,
                                    out -> out.i64(seen.version()).string(seen.commit()))));
        }

        /** A note can be worked out again, and so counts as absent unless it is intact. */
        public <T> Optional<T> note(String subject, Function<Decoder, T> content) {
            try {
                return marks.read(fileName(subject)).map(found -> NOTE.open(key, id + subject, found, content));
            } catch (IOException | VeilsearchException e) {
                return Optional.empty();
            }
        }

        public void keepNote(String subject, Consumer<Encoder> content) {
            byte[] bytes = NOTE.seal(key, id + subject, content);
            marks.update(fileName(subject), () -> Optional.of(bytes));
        }

        <T> T recall(Memo<T> memo) {
            return open(NOTE, memo.subject(), memo.reader()).orElse(memo.absent());
        }

        /** Changes a memo in one step, whatever other processes do. One that stays equal is not written. */
        <T> void change(Memo<T> memo, UnaryOperator<T> change) {
            marks.update(fileName(memo.subject()), () -> {
                Optional<T> before = open(NOTE, memo.subject(), memo.reader());
                T after = change.apply(before.orElse(memo.absent()));
                return before.equals(Optional.of(after))
                        ? Optional.empty()
                        : Optional.of(NOTE.seal(
                                key, id + memo.subject(), out -> memo.writer().accept(after, out)));
            });
        }

        void requireAccepted(String subject, Mark known, Mark seen, String collectionName) {
            requireAccepted(
                    "The service has %s %s of '%s', which does not follow the %s that this client has seen"
                            .formatted(subject, seen.version(), collectionName, known.version()),
                    IF_RESTORED);
        }

        /** Fails unless the user accepts that the service has gone back, and else says so, in case that setting was left on. */
        void requireAccepted(String problem, String whenToAccept) {
            if (!acceptRollback) {
                throw new RollbackException(problem + "; " + whenToAccept + ", run once with --accept-rollback");
            }
            System.getLogger(LocalState.class.getName())
                    .log(System.Logger.Level.WARNING, "A rollback was accepted: " + problem);
        }

        private <T> Optional<T> open(SealedFormat format, String subject, Function<Decoder, T> content) {
            try {
                return marks.read(fileName(subject)).map(found -> format.open(key, id + subject, found, content));
            } catch (IOException | DamagedDataException e) {
                if (acceptRollback) {
                    return Optional.empty();
                }
                throw new DamagedDataException("The file " + marks.describe(fileName(subject))
                        + ", which notes the newest state seen, cannot be read;"
                        + " run once with --accept-rollback to trust the service's state");
            }
        }

        private String fileName(String subject) {
            return id + "." + subject;
        }
    }
}
