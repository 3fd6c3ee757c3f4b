package org.veilsearch.sdk.internal.segment;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.http.Body;

/** Uploads the objects of one new segment, under a fresh key. They count for nothing until a commit names them. */
public final class SegmentUpload {
    private final Access access;
    private final LeaseId lease;
    private final SecretBytes key = SecretBytes.random(Primitives.KEY_BYTES);
    private final Map<ObjectId, Path> copies = new ConcurrentHashMap<>();

    SegmentUpload(Access access, LeaseId lease) {
        this.access = access;
        this.lease = lease;
    }

    /** Stores an object that clients read. It is sealed in pages, into a file that the cache takes at the commit. */
    public StoredObject sealed(DurableFiles.Content content) {
        ObjectId id = ObjectId.random();
        Path copy = SegmentFiles.seal(access, key, id.hex(), content);
        copies.put(id, copy);
        return put(id, copy.toFile().length(), out -> Files.copy(copy, out));
    }

    /** Stores an object that its format has encrypted for the service to search. */
    public StoredObject encrypted(long length, DurableFiles.Content content) {
        return put(ObjectId.random(), length, content);
    }

    SecretBytes key() {
        return key;
    }

    /** Puts the sealed objects in the cache. The commit is durable by now, and without them a search only starts slower. */
    void keepCopies() {
        try {
            copies.forEach((id, copy) -> access.local().cache().publish(copy, id.hex()));
        } catch (VeilsearchException e) {
            discardCopies();
        }
        copies.clear();
    }

    void discardCopies() {
        copies.values().forEach(access.local().cache()::discard);
    }

    private StoredObject put(ObjectId id, long length, DurableFiles.Content content) {
        MessageDigest digest = Primitives.sha256();
        access.api().putSegmentObject(id, lease, Body.binary(length, out -> {
            digest.reset();
            OutputStream buffered = new BufferedOutputStream(new DigestOutputStream(out, digest), 1 << 16);
            content.writeTo(buffered);
            buffered.flush();
        }));
        return new StoredObject(id, length, HexFormat.of().formatHex(digest.digest()));
    }
}
