package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.pages.PageWriter;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.state.CacheFolder;

/**
 * The sealed files that one operation reads. It finds them open in the client's memory, or else in its disk cache, or else
 * downloads or builds them, and holds them open until it is closed.
 */
public final class SegmentFiles implements AutoCloseable {
    /** An open file takes a handle and, once parsed, tens of kilobytes. */
    private static final int OPEN_FILE_BYTES = 64 << 10;

    private static final int MOST_ATTEMPTS = 3;

    /** A file that stays open is marked as used only now and then, since that takes a system call. */
    private static final int USES_PER_TOUCH = 32;

    private final Access access;
    private final CacheFolder cache;
    private final Map<String, SealedFile> held = new HashMap<>();

    /** The files that this operation made itself. If one of them is damaged, making it again would not help. */
    private final Set<String> fresh = new HashSet<>();

    private long heldBytes;

    SegmentFiles(Access access) {
        this.access = access;
        this.cache = access.local().cache();
    }

    /** One of the segment's objects. */
    public SealedFile stored(Segment segment, int index) {
        StoredObject object = segment.object(index);
        return open(segment, object.id().hex(), () -> download(List.of(object)));
    }

    /** Something that the client builds from the segment, once, and keeps for as long as the segment is live. */
    public SealedFile derived(Segment segment, String kind, DurableFiles.Content build) {
        String name = segment.id() + "." + kind;
        return open(
                segment,
                name,
                () -> cache.exclusively(() -> {
                    if (!hasDerived(segment, kind)) {
                        cache.publish(seal(access, segment.key(), name, build), name);
                    }
                }));
    }

    public boolean hasDerived(Segment segment, String kind) {
        return Files.exists(cache.file(segment.id() + "." + kind));
    }

    /** Seals content in pages, into a pending file of the cache. */
    static Path seal(Access access, SecretBytes key, String name, DurableFiles.Content content) {
        return access.local().cache().writePending(target -> {
            try (OutputStream out = new PageWriter(target, key, access.profile().id() + "/" + name)) {
                content.writeTo(out);
            }
        });
    }

    /** Brings those of the objects into the cache that are not there. */
    synchronized void download(List<StoredObject> objects) {
        cache.requireRoom(
                objects.stream().mapToLong(StoredObject::length).sum(),
                access.profile().name());
        List<StoredObject> missing = objects.stream()
                .filter(object -> !held.containsKey(object.id().hex())
                        && !holdOpen(object.id().hex()))
                .filter(object -> !Files.exists(cache.file(object.id().hex())))
                .toList();
        if (!missing.isEmpty()) {
            cache.exclusively(() -> new SegmentDownload(access, missing).run());
            missing.forEach(object -> fresh.add(object.id().hex()));
        }
    }

    synchronized void holdAllOf(SegmentFiles other) {
        other.held.forEach((name, file) -> {
            if (file.tryHold()) {
                held.put(name, file);
            }
        });
    }

    /** Deletes the cached files that turned out damaged, and returns whether a new attempt could do better. */
    synchronized boolean discardDamaged() {
        List<String> damaged = held.entrySet().stream()
                .filter(each -> each.getValue().isDamaged())
                .map(Map.Entry::getKey)
                .toList();
        for (String name : damaged) {
            access.local().memory().forget(cache.file(name));
            cache.discard(cache.file(name));
        }
        return damaged.stream().anyMatch(name -> !fresh.contains(name) && !Files.exists(cache.file(name)));
    }

    @Override
    public synchronized void close() {
        held.values().forEach(SealedFile::close);
        held.clear();
    }

    private synchronized SealedFile open(Segment segment, String name, Runnable make) {
        if (!held.containsKey(name) && !holdOpen(name)) {
            SealedFile file = CacheFolder.writing(() -> openOrMake(segment, name, make));
            file.tryHold();
            access.local().memory().put(cache.file(name), file, OPEN_FILE_BYTES, file::close);
            hold(name, file);
        }
        return requireNonNull(held.get(name));
    }

    /** Another process may evict a file between its making and its opening, so there are a few attempts. */
    private SealedFile openOrMake(Segment segment, String name, Runnable make) throws IOException {
        for (int attempt = 0; ; attempt++) {
            try {
                return openCached(segment, name);
            } catch (FileNotFoundException e) {
                if (attempt == MOST_ATTEMPTS) {
                    throw e;
                }
            } catch (DamagedDataException e) {
                cache.discard(cache.file(name));
                if (fresh.contains(name)) {
                    throw e;
                }
            }
            make.run();
            fresh.add(name);
        }
    }

    private SealedFile openCached(Segment segment, String name) throws IOException {
        Path path = cache.file(name);
        touch(path);
        return new SealedFile(
                path,
                segment.key(),
                access.profile().id() + "/" + name,
                access.local().memory().pages());
    }

    private boolean holdOpen(String name) {
        Optional<SealedFile> open =
                access.local().memory().find(cache.file(name), SealedFile.class).filter(SealedFile::tryHold);
        open.ifPresent(file -> hold(name, file));
        if (open.isPresent() && ThreadLocalRandom.current().nextInt(USES_PER_TOUCH) == 0) {
            touch(cache.file(name));
        }
        return open.isPresent();
    }

    /** The cache evicts by this time. */
    private static void touch(Path file) {
        file.toFile().setLastModified(System.currentTimeMillis());
    }

    private void hold(String name, SealedFile file) {
        held.put(name, file);
        heldBytes += file.sealedLength();
        cache.requireRoom(heldBytes, access.profile().name());
    }
}
