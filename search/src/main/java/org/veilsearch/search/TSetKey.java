package org.veilsearch.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.batch.Sha256Batch;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * The key of a T-set (Cash et al., CRYPTO 2013), which maps keywords to lists of equal-sized entries. Whoever has a
 * keyword's tag reads its entries, so encrypt them first if the server must not.
 *
 * <pre>{@code
 * Setup<TSetKey> setup = TSetKey.setup(Map.of("gas", new byte[] {1, 2, 3, 4}), 2);
 * TSet.wrap(setup.toBuffer()).retrieve(setup.key().tag("gas"));   // two entries of two bytes
 * }</pre>
 */
public final class TSetKey {
    private static final Format FORMAT = new Format("TSKY", 1, "T-set key");
    private static final String TAG_PURPOSE = "T-set tag";

    private final SecretBytes secret;

    TSetKey(SecretBytes secret) {
        this.secret = secret;
    }

    /** Encrypts lists, each given as its entries end to end, under a fresh key. */
    public static Setup<TSetKey> setup(Map<String, byte[]> lists, int entryBytes) {
        if (entryBytes < 1 || entryBytes > TSet.MAX_ENTRY_BYTES) {
            throw new IllegalArgumentException("An entry has 1 to " + TSet.MAX_ENTRY_BYTES + " bytes");
        }
        long entries = 0;
        for (byte[] list : lists.values()) {
            if (list.length % entryBytes != 0) {
                throw new IllegalArgumentException(
                        "A list is not a whole number of entries of " + entryBytes + " bytes");
            }
            entries += list.length / entryBytes;
        }
        return new TSetKey(SecretBytes.random(Primitives.KEY_BYTES)).encrypt(lists, entryBytes, entries);
    }

    /** Reads what {@link #encode} wrote. */
    public static TSetKey decode(SecretBytes encoded) {
        return new TSetKey(FORMAT.decodeSecret(encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encodeSecret(secret);
    }

    /** What the server needs to retrieve a keyword's list. It is the same every time. */
    public byte[] tag(String keyword) {
        return Primitives.prf(secret, TAG_PURPOSE, Keywords.toBytes(keyword));
    }

    byte[] tags(List<byte[]> keywords) {
        return Sha256Batch.prf(secret, TAG_PURPOSE, keywords);
    }

    Setup<TSetKey> encrypt(Map<String, byte[]> lists, int entryBytes, long capacity) {
        ToIntFunction<Map.Entry<String, byte[]>> entriesOf = list -> list.getValue().length / entryBytes;
        List<TaggedLists> batches = new ArrayList<>();
        for (List<Map.Entry<String, byte[]>> batch : TaggedLists.batches(lists.entrySet(), entriesOf)) {
            Encoder entries = new Encoder();
            batch.forEach(list -> entries.raw(list.getValue()));
            byte[] tags = tags(
                    batch.stream().map(list -> Keywords.toBytes(list.getKey())).toList());
            batches.add(new TaggedLists(tags, TaggedLists.ends(batch, entriesOf), entries.finish()));
        }
        return encrypt(batches, entryBytes, capacity);
    }

    /** The result's size depends on the capacity alone. */
    Setup<TSetKey> encrypt(List<TaggedLists> batches, int entryBytes, long capacity) {
        while (true) {
            TSetBuilder builder = new TSetBuilder(entryBytes, capacity);
            if (batches.stream().allMatch(builder::addAll)) {
                return new Setup<>(this, Setup.Piece.of(builder.header()), Setup.Piece.of(builder.buckets()));
            }
        }
    }
}
