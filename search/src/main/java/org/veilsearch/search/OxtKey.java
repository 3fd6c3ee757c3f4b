package org.veilsearch.search;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/**
 * The owner's half of OXT (Cash et al., CRYPTO 2013), on P-256. It takes one round, and shows the server which of the
 * further keywords each candidate has. It is used like {@link HxtKey}, which hides that.
 */
public final class OxtKey {
    private static final Format FORMAT = new Format("OXKY", 1, "OXT key");

    private final CrossKeys keys;

    private OxtKey(SecretBytes secret) {
        this.keys = new CrossKeys(secret);
    }

    /** Encrypts the postings under a fresh key, for an {@link OxtIndex} with one false match in a billion. */
    public static Setup<OxtKey> setup(Postings postings) {
        return setup(postings, FalseMatchRate.ONE_IN_A_BILLION);
    }

    /** As {@link #setup(Postings)}, at the given rate. */
    public static Setup<OxtKey> setup(Postings postings, FalseMatchRate rate) {
        OxtKey key = new OxtKey(SecretBytes.random(Primitives.KEY_BYTES));
        BloomFilter filter = new BloomFilter(FilterShape.holding(postings.paddedPairs(), rate));
        Setup<TSetKey> lists = CrossEncryption.run(key.keys, postings, filter);
        return Setup.ofIndex(key, rate.writeTo(OxtIndex.FORMAT.encoder()), lists, Setup.Piece.of(filter.bytes()));
    }

    /** Reads what {@link #encode} wrote. */
    public static OxtKey decode(SecretBytes encoded) {
        return new OxtKey(FORMAT.decodeSecret(encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encodeSecret(keys.secret());
    }

    /** As {@link HxtKey#search}. */
    public Search<int[]> search(String rarest, int count, List<String> further) {
        return new Search<>(new Search.Ask<>(
                keys.request(rarest, count, further).encode(),
                answer -> new Search.Done<>(keys.open(rarest, Matches.decode(answer, count, further.isEmpty())))));
    }
}
