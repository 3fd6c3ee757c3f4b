package org.veilsearch.search;

import java.security.MessageDigest;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/**
 * The owner's half of HXT (Lai et al., CCS 2018), on P-256. The server learns which candidates have all the further
 * keywords, and not which have each. A candidate that lacks one matches anyway once in a million times.
 *
 * <pre>{@code
 * Postings postings = Postings.of(Map.of("gas", new int[] {1, 2}, "price", new int[] {2, 3, 4}));
 * Setup<HxtKey> setup = HxtKey.setup(postings);
 * HxtIndex index = HxtIndex.wrap(setup.toBuffer());
 * setup.key().search("gas", postings.count("gas"), List.of("price")).run(index::answer);   // {2}
 * }</pre>
 */
public final class HxtKey {
    private static final Format FORMAT = new Format("HXKY", 1, "HXT key");

    private final CrossKeys keys;
    private final ShveKey filterKey;

    private HxtKey(SecretBytes secret) {
        this.keys = new CrossKeys(secret);
        this.filterKey = new ShveKey(Primitives.deriveKey(secret, "K_H"));
    }

    /** Encrypts the postings under a fresh key, for an {@link HxtIndex} of about 540 bytes a pair. */
    public static Setup<HxtKey> setup(Postings postings) {
        long capacity = postings.paddedPairs();
        // Refused before the minutes of work that would lead to the same end.
        Setup.checkedLength(BloomFilter.widthFor(capacity) * Primitives.BLOCK_BYTES
                + capacity / TSet.MEAN_LOAD * TSet.bucketBytes(CrossKeys.ENTRY_BYTES));
        HxtKey key = new HxtKey(SecretBytes.random(Primitives.KEY_BYTES));
        BloomFilter filter = new BloomFilter(capacity);
        Setup<TSetKey> lists = key.keys.encrypt(postings, filter);
        return Setup.ofIndex(
                key,
                HxtIndex.FORMAT,
                lists,
                key.filterKey.encrypt(filter.width(), filter::bit).asPiece());
    }

    /** Reads what {@link #encode} wrote. */
    public static HxtKey decode(SecretBytes encoded) {
        return new HxtKey(FORMAT.decodeSecret(encoded));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return FORMAT.encodeSecret(keys.secret());
    }

    /**
     * Starts a search for the documents that have all the keywords. It finds their numbers, ascending.
     *
     * @param rarest the keyword whose documents are the candidates; the work grows with their number
     * @param count how many documents have it
     */
    public Search<int[]> search(String rarest, int count, List<String> further) {
        int keywords = further.size();
        return new Search<>(new Search.Ask<>(
                keys.request(rarest, count, further).encode(),
                answer -> keywords == 0
                        ? new Search.Done<>(keys.open(rarest, Matches.decode(answer, count, true)))
                        : askForTests(rarest, readPositions(answer, count, keywords))));
    }

    private static List<int[]> readPositions(byte[] answer, int count, int keywords) {
        return HxtIndex.POSITIONS.decode(answer, in -> {
            Matches.requireCount(in, count);
            List<int[]> positions = in.list(SortedInts::read);
            in.require(positions.size() == count, "candidates are missing");
            for (int[] each : positions) {
                in.require(
                        each.length > 0 && each.length <= keywords * BloomFilter.HASHES,
                        "a candidate has too few or too many");
            }
            return positions;
        });
    }

    private Search.Step<int[]> askForTests(String rarest, List<int[]> positions) {
        ShveKey.Issuer issuer = filterKey.issuer();
        List<ShveKey.Issued> issued =
                positions.stream().map(each -> issuer.issue(each, at -> 1)).toList();
        byte[] request = HxtIndex.TESTS
                .encoder()
                .raw(keys.tag(rarest))
                .list(issued, (out, each) -> each.token().writeTo(out))
                .finish();
        return new Search.Ask<>(request, answer -> {
            List<Matches.Match> matches = Matches.decode(answer, issued.size(), false);
            for (Matches.Match match : matches) {
                if (!MessageDigest.isEqual(
                        match.proof(), issued.get(match.position()).proof())) {
                    throw Matches.FORMAT.damaged("it claims a match that it cannot prove");
                }
            }
            return new Search.Done<>(keys.open(rarest, matches));
        });
    }
}
