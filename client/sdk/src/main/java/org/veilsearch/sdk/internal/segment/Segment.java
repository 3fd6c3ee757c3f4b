package org.veilsearch.sdk.internal.segment;

import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.ObjectId;

/**
 * A manifest's entry for one segment.
 *
 * @param format says what its objects hold, after the first
 * @param objects its document table, and then its format's
 * @param key seals the objects that the client reads
 * @param formatKey whatever else its format needs to search it
 * @param weight its size in its format's own measure, by which segments fill and merge
 * @param removed the numbers of its removed documents; never changed
 * @param removedSince when the first of those was removed
 */
public record Segment(
        String format,
        List<StoredObject> objects,
        SecretBytes key,
        SecretBytes formatKey,
        int documents,
        long weight,
        BitSet removed,
        Instant removedSince) {
    /** This bound is more than any format puts in a segment. */
    private static final int MOST_DOCUMENTS = 1 << 24;

    static Segment read(Decoder in) {
        String format = in.string();
        List<StoredObject> objects = in.list(StoredObject::read);
        in.require(!objects.isEmpty(), "a segment has no table");
        SecretBytes key = in.secret();
        SecretBytes formatKey = SecretBytes.copyOf(in.bytes());
        int documents = in.i32(1, MOST_DOCUMENTS);
        return new Segment(
                format,
                objects,
                key,
                formatKey,
                documents,
                in.i64(1, Integer.MAX_VALUE),
                readRemoved(in, documents),
                Instant.ofEpochMilli(in.i64()));
    }

    static BitSet readRemoved(Decoder in, int documents) {
        BitSet removed = BitSet.valueOf(in.raw((documents + 7) / 8));
        in.require(removed.length() <= documents, "it removes a document that it lacks");
        return removed;
    }

    /** The set of removed documents has a fixed width, so the manifest's size does not say which they are. */
    void writeTo(Encoder out) {
        out.string(format).list(objects, (each, object) -> object.writeTo(each));
        out.secret(key).bytes(formatKey.expose()).i32(documents).i64(weight);
        out.raw(Arrays.copyOf(removed.toByteArray(), (documents + 7) / 8)).i64(removedSince.toEpochMilli());
    }

    /** A segment goes by its table's id. */
    public ObjectId id() {
        return objects.get(0).id();
    }

    public StoredObject object(int index) {
        if (index >= objects.size()) {
            throw Manifest.CONTENT.format().damaged("a segment lacks one of its objects");
        }
        return objects.get(index);
    }

    public BitSet live() {
        BitSet live = new BitSet();
        live.set(0, documents);
        live.andNot(removed);
        return live;
    }

    public int liveCount() {
        return documents - removed.cardinality();
    }

    Segment without(int number, Instant time) {
        BitSet more = (BitSet) removed.clone();
        more.set(number);
        Instant since = removed.isEmpty() || time.isBefore(removedSince) ? time : removedSince;
        return new Segment(format, objects, key, formatKey, documents, weight, more, since);
    }
}
