package org.veilsearch.search;

import java.security.MessageDigest;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/**
 * The owner's half of HXT (Lai et al., CCS 2018), on P-256. The server learns which candidates have all the further
 * keywords, and not which have each. A candidate that lacks one matches anyway once in a billion times.
 *
 * <pre>{@code
 * Postings postings = Postings.of(Map.of("gas", new int[] {1, 2}, "price", new int[] {2, 3, 4}));
 * Setup<HxtKey> setup = HxtKey.setup(postings);
 * HxtIndex index = HxtIndex.wrap(setup.toBuffer());
 * setup.key().checkedSearch("gas", postings.count("gas"), List.of("price")).run(index::answer);   // {2}
 * }</pre>
 *
 * <p>One index answers two exchanges. {@link #checkedSearch} finds any wrong answer, and is the faster. {@link #search}
 * is the paper's, which trusts the server to follow it.
 */
public final class HxtKey {
    private static final Format FORMAT = new Format("HXKY", 2, "HXT key");

    /** A key of version 1 does not hold its filter's width. */
    private static final int UNKNOWN_WIDTH = 0;

    private final CrossKeys keys;
    private final ShveKey filterKey;
    private final FilterShape shape;

    private HxtKey(SecretBytes secret, FilterShape shape) {
        this.keys = new CrossKeys(secret);
        this.filterKey = new ShveKey(Primitives.deriveKey(secret, "K_H"));
        this.shape = shape;
    }

    /** Encrypts the postings under a fresh key, for an {@link HxtIndex} of about 770 bytes a pair. */
    public static Setup<HxtKey> setup(Postings postings) {
        return setup(postings, FalseMatchRate.ONE_IN_A_BILLION);
    }

    /** As {@link #setup(Postings)}, at the given rate. */
    public static Setup<HxtKey> setup(Postings postings, FalseMatchRate rate) {
        long capacity = postings.paddedPairs();
        FilterShape shape = FilterShape.holding(capacity, rate);
        // Refused before the work that would lead to the same end.
        Setup.checkedLength((long) shape.width() * Primitives.BLOCK_BYTES
                + capacity / TSet.MEAN_LOAD * TSet.bucketBytes(CrossKeys.ENTRY_BYTES));
        HxtKey key = new HxtKey(SecretBytes.random(Primitives.KEY_BYTES), shape);
        BloomFilter filter = new BloomFilter(shape);
        Setup<TSetKey> lists = CrossEncryption.run(key.keys, postings, filter);
        return Setup.ofIndex(
                key,
                rate.writeTo(HxtIndex.FORMAT.encoder()),
                lists,
                key.filterKey.encrypt(shape.width(), filter::bit).asPiece());
    }

    /** Reads what {@link #encode} wrote. */
    public static HxtKey decode(SecretBytes encoded) {
        return FORMAT.decodeWithChecksum(
                encoded.expose(),
                in -> new HxtKey(
                        in.secret(),
                        new FilterShape(
                                FalseMatchRate.read(in),
                                in.version() == 1 ? UNKNOWN_WIDTH : in.i32(0, Integer.MAX_VALUE))));
    }

    /** The bytes to store. They are not encrypted. */
    public SecretBytes encode() {
        return shape.rate()
                .writeTo(FORMAT.encoder().secret(keys.secret()))
                .i32(shape.width())
                .finishSecret();
    }

    /**
     * Lets a key of release 1 run a {@link #checkedSearch}, which needs the size of the index. Later keys hold that, and
     * are returned as they are.
     *
     * @param pairs the sum of all keywords' counts. Take it from your own records: a server that chose it could hide
     *     matches
     */
    public HxtKey withPairs(long pairs) {
        if (pairs < 0) {
            throw new IllegalArgumentException("An index cannot have " + pairs + " pairs");
        }
        return shape.width() == UNKNOWN_WIDTH
                ? new HxtKey(
                        keys.secret(),
                        FilterShape.holding(Postings.padded(Math.min(pairs, Integer.MAX_VALUE)), shape.rate()))
                : this;
    }

    /**
     * As {@link #search}, in an exchange in which the server can neither hide a match nor ask about other filter
     * positions, and learns no more than in the paper's. It takes up to 4,096 further keywords.
     *
     * @throws IllegalStateException for a key of release 1 that did not come from {@link #withPairs}
     */
    public Search<int[]> checkedSearch(String rarest, int count, List<String> further) {
        if (shape.width() == UNKNOWN_WIDTH) {
            throw new IllegalStateException(
                    "A key of release 1 does not hold the size of its index; call withPairs first");
        } else if (further.size() > ProbeRequest.MAX_KEYWORDS) {
            throw new IllegalArgumentException("A checked search has up to " + ProbeRequest.MAX_KEYWORDS
                    + " further keywords, not " + further.size());
        }
        List<String> keywords = List.copyOf(further);
        return new Search<>(new Search.Ask<>(
                keys.request(rarest, count, List.of()).encode(), answer -> {
                    int[] candidates = keys.openInOrder(rarest, Matches.decode(answer, count, true));
                    if (keywords.isEmpty() || count == 0) {
                        return new Search.Done<>(SortedInts.distinct(candidates));
                    }
                    CheckedRound round = new CheckedRound(keys, filterKey, shape, candidates, keywords);
                    return new Search.Ask<>(round.request(), sums -> new Search.Done<>(round.matches(sums)));
                }));
    }

    /**
     * Starts a search, by the paper's exchange, for the documents that have all the keywords. It finds their numbers,
     * ascending. A server that cheats can hide a match, or read the filter by asking for tokens on other positions.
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

    private List<int[]> readPositions(byte[] answer, int count, int keywords) {
        return HxtIndex.POSITIONS.decode(answer, in -> {
            Matches.requireCount(in, count);
            List<int[]> positions = in.list(SortedInts::read);
            in.require(positions.size() == count, "candidates are missing");
            for (int[] each : positions) {
                in.require(
                        each.length > 0 && each.length <= keywords * shape.hashes(),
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
                .raw(keys.listKey().tag(rarest))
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
