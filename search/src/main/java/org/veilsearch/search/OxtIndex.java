package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/** The server's half of OXT: a T-set and a plain Bloom filter. Thread-safe. */
public final class OxtIndex {
    static final Format FORMAT = new Format("OXIX", 2, "OXT index");

    private final FalseMatchRate rate;
    private final TSet lists;
    private final ByteBuffer filter;

    private OxtIndex(Decoder in) {
        rate = FalseMatchRate.read(in);
        lists = Candidates.readLists(in);
        filter = in.view(in.remaining());
        in.require(
                filter.remaining() > 0 && filter.remaining() <= Integer.MAX_VALUE / Byte.SIZE,
                "it has no usable filter");
    }

    /** Uses the bytes in place. A damaged filter gives wrong results, so whoever stores it must keep a checksum. */
    public static OxtIndex wrap(ByteBuffer encoded) {
        return FORMAT.decode(encoded, OxtIndex::new);
    }

    /** Answers a request of a {@link Search}. */
    public byte[] answer(byte[] encodedRequest) {
        CrossRequest request = CrossRequest.decode(encodedRequest);
        Candidates candidates = new Candidates(lists.retrieve(request.tag()));
        if (request.furtherKeywords() == 0) {
            return candidates.all().encode();
        }
        List<int[]> positions = request.positions(candidates, new FilterShape(rate, filter.remaining() * Byte.SIZE));
        List<Matches.Match> matches = IntStream.range(0, positions.size())
                .filter(c -> BloomFilter.hasAll(filter, positions.get(c)))
                .mapToObj(c -> candidates.match(c, Matches.NO_PROOF))
                .toList();
        return new Matches(candidates.size(), matches).encode();
    }
}
