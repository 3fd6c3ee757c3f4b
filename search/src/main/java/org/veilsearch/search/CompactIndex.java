package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;

/** The server's half of the compact scheme. It only looks things up. Thread-safe, and keeps nothing between rounds. */
public final class CompactIndex {
    static final Format FORMAT = new Format("CPIX", 1, "compact index");
    static final Format TAGS = new Format("CPTG", 1, "request for lists");
    static final Format LISTS = new Format("CPLS", 1, "index's answer");
    static final Format BLOCK_NUMBERS = new Format("CPBN", 1, "request for filter blocks");
    static final Format BLOCKS = new Format("CPBL", 1, "index's filter");

    private final TSet lists;
    private final ByteBuffer blocks;

    private CompactIndex(Decoder in) {
        lists = TSet.wrap(in.view(in.count(1)));
        blocks = in.view(in.remaining());
        in.require(blocks.hasRemaining() && blocks.remaining() % BlockFilter.SEALED_BYTES == 0, "it is cut short");
    }

    /** Uses the bytes in place. */
    public static CompactIndex wrap(ByteBuffer encoded) {
        return FORMAT.decode(encoded, CompactIndex::new);
    }

    /** Answers either request of a {@link Search}. */
    public byte[] answer(byte[] request) {
        return answer(request, (terms, candidates, answerBytes) -> {});
    }

    /** As {@link #answer(byte[])}, for a request that may ask for too much. */
    public byte[] answer(byte[] request, WorkLimit limit) {
        if (BLOCK_NUMBERS.isKindOf(request)) {
            return BLOCK_NUMBERS.decode(request, in -> readBlocks(in, limit));
        }
        List<byte[]> tags = TAGS.decode(request, in -> in.list(each -> each.raw(TSet.TAG_BYTES)));
        limit.charge(tags.size(), 0, 0);
        return LISTS.encoder()
                .list(tags, (out, tag) -> {
                    byte[] list = lists.retrieve(tag);
                    limit.charge(0, list.length / lists.entryBytes(), list.length);
                    out.bytes(list);
                })
                .finish();
    }

    private byte[] readBlocks(Decoder in, WorkLimit limit) {
        int[] numbers = SortedInts.read(in);
        limit.charge(0, numbers.length, (long) numbers.length * BlockFilter.SEALED_BYTES);
        int blockCount = blocks.remaining() / BlockFilter.SEALED_BYTES;
        in.require(
                numbers.length == 0 || numbers[numbers.length - 1] < blockCount,
                "it names a block that the index lacks");
        byte[] answer = Arrays.copyOf(BLOCKS.header(), Format.HEADER_BYTES + numbers.length * BlockFilter.SEALED_BYTES);
        for (int i = 0; i < numbers.length; i++) {
            blocks.get(
                    numbers[i] * BlockFilter.SEALED_BYTES,
                    answer,
                    Format.HEADER_BYTES + i * BlockFilter.SEALED_BYTES,
                    BlockFilter.SEALED_BYTES);
        }
        return answer;
    }
}
