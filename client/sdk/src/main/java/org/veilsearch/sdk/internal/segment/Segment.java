package org.veilsearch.sdk.internal.segment;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;

/**
 * A manifest's entry for one segment.
 *
 * @param id its table's
 * @param key seals its table and lists
 * @param removed the numbers of its removed documents; never changed
 * @param remote absent if the segment is one object, searched on the client
 */
record Segment(
        String id,
        SecretBytes key,
        int documents,
        long weight,
        BitSet removed,
        @Nullable Remote remote) {
    static Segment read(Decoder in) {
        String id = Ids.read(in);
        SecretBytes key = SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES));
        int documents = in.i32(1, SegmentBuilder.MAX_DOCUMENTS);
        long weight = in.i64(1, Integer.MAX_VALUE);
        BitSet removed = BitSet.valueOf(in.raw((documents + 7) / 8));
        in.require(removed.length() <= documents, "it removes a document that it lacks");
        return new Segment(
                id,
                key,
                documents,
                weight,
                removed,
                in.flag() ? new Remote(Ids.read(in), Ids.read(in), SecretBytes.copyOf(in.bytes()), in.bytes()) : null);
    }

    /** The set of removed documents has a fixed width, so the manifest's size does not say which they are. */
    void writeTo(Encoder out) {
        Ids.write(out, id).raw(key.expose()).i32(documents).i64(weight);
        out.raw(Arrays.copyOf(removed.toByteArray(), (documents + 7) / 8)).flag(remote != null);
        if (remote != null) {
            Ids.write(Ids.write(out, remote.index), remote.lists)
                    .bytes(remote.indexKey.expose())
                    .bytes(remote.indexDigest);
        }
    }

    BitSet live() {
        BitSet live = new BitSet();
        live.set(0, documents);
        live.andNot(removed);
        return live;
    }

    int liveCount() {
        return documents - removed.cardinality();
    }

    Segment without(int number) {
        BitSet more = (BitSet) removed.clone();
        more.set(number);
        return new Segment(id, key, documents, weight, more, remote);
    }

    List<String> objects() {
        return remote == null ? List.of(id) : List.of(id, remote.index, remote.lists);
    }

    /** The objects that only a large segment has: the index, and sealed lists from which to merge it. */
    record Remote(String index, String lists, SecretBytes indexKey, byte[] indexDigest) {}
}
