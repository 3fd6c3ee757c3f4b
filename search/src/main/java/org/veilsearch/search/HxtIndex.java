package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/** The server's half of HXT: a T-set and a Bloom filter under SHVE. Thread-safe, and keeps nothing between rounds. */
public final class HxtIndex {
    static final Format FORMAT = new Format("HXIX", 2, "HXT index");
    static final Format POSITIONS = new Format("HXPO", 1, "list of filter positions");
    static final Format TESTS = new Format("HXTE", 1, "list of SHVE tokens");

    private final TSet lists;
    private final ShveVector filter;
    private final FilterShape shape;

    private HxtIndex(Decoder in) {
        FalseMatchRate rate = FalseMatchRate.read(in);
        lists = Candidates.readLists(in);
        filter = ShveVector.wrap(in.view(in.remaining()));
        in.require(filter.width() > 0, "it has no filter");
        shape = new FilterShape(rate, filter.width());
    }

    /** Uses the bytes in place. A damaged filter fails a checked search, and silently loses results in the paper's
     * exchange, so whoever stores it must keep a checksum. */
    public static HxtIndex wrap(ByteBuffer encoded) {
        return FORMAT.decode(encoded, HxtIndex::new);
    }

    /** Answers any request of a {@link Search}, in either exchange. */
    public byte[] answer(byte[] request) {
        return answer(request, (terms, candidates, answerBytes) -> {});
    }

    /** As {@link #answer(byte[])}, for a request that may ask for too much. */
    public byte[] answer(byte[] request, WorkLimit limit) {
        if (ProbeRequest.FORMAT.isKindOf(request)) {
            return probe(ProbeRequest.decode(request), limit);
        }
        return TESTS.isKindOf(request)
                ? TESTS.decode(request, in -> test(in, limit))
                : locate(CrossRequest.decode(request), limit);
    }

    private Candidates candidates(byte[] tag, WorkLimit limit) {
        byte[] list = lists.retrieve(tag);
        limit.charge(1, list.length / lists.entryBytes(), list.length);
        return new Candidates(list);
    }

    private byte[] locate(CrossRequest request, WorkLimit limit) {
        Candidates candidates = candidates(request.tag(), limit);
        int tokens = request.tokenCount();
        limit.charge(0, tokens, (long) tokens * shape.hashes() * Integer.BYTES);
        if (request.furtherKeywords() == 0) {
            return candidates.all().encode();
        }
        return POSITIONS
                .encoder()
                .i32(candidates.size())
                .list(request.positions(candidates, shape), SortedInts::write)
                .finish();
    }

    private byte[] probe(ProbeRequest request, WorkLimit limit) {
        limit.charge(1, request.candidates() * request.keywords(), request.answerBytes());
        return request.answer(filter, shape);
    }

    private byte[] test(Decoder in, WorkLimit limit) {
        Candidates candidates = candidates(in.raw(TSet.TAG_BYTES), limit);
        List<ShveToken> tokens = in.list(ShveToken::read);
        in.require(tokens.size() == candidates.size(), "it does not have one token for each candidate");
        List<Matches.Match> matches = new ArrayList<>();
        for (int c = 0; c < tokens.size(); c++) {
            byte[] proof = filter.prove(tokens.get(c));
            if (proof != null) {
                matches.add(candidates.match(c, proof));
            }
        }
        return new Matches(candidates.size(), matches).encode();
    }
}
