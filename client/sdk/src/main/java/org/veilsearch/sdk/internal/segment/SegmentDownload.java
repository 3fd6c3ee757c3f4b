package org.veilsearch.sdk.internal.segment;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.List;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.state.CacheFolder;
import org.veilsearch.sdk.internal.state.DiskCache;

/**
 * Streams objects into the cache, in order. An object gets its name there only once its digest is the manifest's, so
 * nothing parses a byte that the owner did not sign for. An interrupted download goes on where it stopped.
 */
final class SegmentDownload {
    /** The connection hands over 8 KiB at a time, and writing each alone would double a download's time. */
    private static final int BUFFER_BYTES = 1 << 18;

    private final Access access;
    private final CacheFolder cache;
    private final List<StoredObject> objects;
    private final long total;
    private long done;

    SegmentDownload(Access access, List<StoredObject> objects) {
        this.access = access;
        this.cache = access.local().cache();
        this.objects = objects;
        this.total = objects.stream().mapToLong(StoredObject::length).sum();
    }

    /** The caller has the cache's folder to itself. Another may have had it before, and fetched some of the objects. */
    void run() {
        for (StoredObject object : objects) {
            Path whole = cache.file(object.id().hex());
            if (!Files.exists(whole)) {
                CacheFolder.writing(() -> DurableFiles.moveOver(fetch(object), whole));
            }
            done += object.length();
            report(0);
        }
    }

    private Path fetch(StoredObject object) throws IOException {
        Path part = cache.file(object.id() + DiskCache.PARTIAL);
        long resumed = part.toFile().length();
        cache.makeRoom(object.length() - resumed);
        MessageDigest digest = Primitives.sha256();
        try (OutputStream out = new BufferedOutputStream(new FileOutputStream(part.toFile(), true), BUFFER_BYTES);
                InputStream earlier = Files.newInputStream(part)) {
            long length = earlier.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            append(object, length, new DigestOutputStream(out, digest));
        }
        if (Files.size(part) == object.length() && object.hasDigest(digest)) {
            return part;
        }
        Files.delete(part);
        if (resumed == 0) {
            throw damaged();
        }
        // What was left of an earlier download may be the damaged part.
        return fetch(object);
    }

    /** A connection that breaks is opened again, for as long as each brings more. */
    private void append(StoredObject object, long from, OutputStream out) throws IOException {
        byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, object.length())];
        for (long length = from; length < object.length(); ) {
            long before = length;
            try (InputStream in = access.api().openSegmentObject(object.id(), length)) {
                for (int count; (count = in.read(buffer)) >= 0 && (length += count) <= object.length(); ) {
                    out.write(buffer, 0, count);
                    report(Math.min(length, object.length() - 1));
                }
                return;
            } catch (DamagedDataException e) {
                throw damaged();
            } catch (ServiceException e) {
                if (length == before || !e.code().equals(ServiceException.UNREACHABLE)) {
                    throw e;
                }
            }
        }
    }

    static DamagedDataException damaged() {
        return new DamagedDataException(
                "The service's copy of a segment is lost, or is not the one that was stored; " + Manifest.WAY_OUT);
    }

    private void report(long more) {
        access.reportProgress(IndexListener.Step.DOWNLOAD, done + more, total);
    }
}
