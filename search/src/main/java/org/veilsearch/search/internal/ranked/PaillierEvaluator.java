package org.veilsearch.search.internal.ranked;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.search.internal.LongNumbers;
import org.veilsearch.search.internal.PaillierGroup;
import org.veilsearch.search.pir.PirDatabase;
import org.veilsearch.search.pir.PirResponder;

/** The paper's back end, for the server. It packs a group's entries into one node, and answers PIR on the node's blocks. */
final class PaillierEvaluator implements Evaluator {
    static final Format ANSWER = new Format("RPAN", 1, "ranked answer");

    private final PaillierGroup key;
    private final PaillierLayout layout;

    /** One for all groups whose documents are gone, which would otherwise fill the cache. Racing writers agree. */
    private volatile byte @Nullable [] emptyDatabase;

    PaillierEvaluator(PaillierGroup key) {
        this.key = key;
        this.layout = new PaillierLayout(key.size());
    }

    @Override
    public Shape shape() {
        return layout.shape();
    }

    @Override
    public void requireIndex(byte[] index) {
        key.requireCiphertexts(layout.decode(index));
    }

    @Override
    public byte[] sum(List<byte[]> added, List<byte[]> subtracted) {
        List<List<BigInteger>> terms = Stream.concat(
                        added.stream().map(layout::decode),
                        subtracted.stream().map(index -> times(index, BigInteger.ONE.negate())))
                .toList();
        return eachBlock(terms, this::add);
    }

    @Override
    public void prepare(Forest forest, Group group) {
        database(forest, group);
    }

    @Override
    public Scorer open(byte[] query) {
        PirResponder responder = PirResponder.of(layout.pir(), query);
        return (forest, groups) -> {
            Encoder out = ANSWER.encoder();
            groups.forEach(group -> out.bytes(responder.answer(PirDatabase.decode(database(forest, group)))));
            return out.finish();
        };
    }

    private byte[] database(Forest forest, Group group) {
        if (!forest.isEmpty(group)) {
            return forest.derive("pir", group, () -> databaseOf(layout.decode(node(forest, group))), null);
        }
        byte[] empty = emptyDatabase;
        if (empty == null) {
            empty = databaseOf(Collections.nCopies(layout.blocks(), BigInteger.ONE));
            emptyDatabase = empty;
        }
        return empty;
    }

    private byte[] databaseOf(List<BigInteger> node) {
        return PirDatabase.of(
                        layout.pir(),
                        node.stream()
                                .map(block -> LongNumbers.toBytes(block, layout.ciphertextBytes()))
                                .toList())
                .encode();
    }

    /** Built by Horner's rule, or updated as the paper inserts and deletes: by an index shifted to its entry's place. */
    private byte[] node(Forest forest, Group group) {
        List<BigInteger> nothing = Collections.nCopies(layout.blocks(), BigInteger.ONE);
        return forest.derive(
                "node",
                group,
                () -> eachBlock(
                        forest.entries(group).stream()
                                .map(entry -> entry.map(layout::decode).orElse(nothing))
                                .toList(),
                        entries -> key.pack(entries, PaillierLayout.COUNTER_BITS)),
                (old, offset, leaf, added) -> {
                    BigInteger shift = BigInteger.valueOf(added ? 1 : -1)
                            .shiftLeft(layout.bit(0, offset / shape().span(group.level())));
                    return eachBlock(List.of(layout.decode(old), times(leaf, shift)), this::add);
                });
    }

    private BigInteger add(List<BigInteger> blocks) {
        return key.pack(blocks, 0);
    }

    private List<BigInteger> times(byte[] index, BigInteger factor) {
        return layout.decode(index).parallelStream()
                .map(block -> key.multiply(block, factor))
                .toList();
    }

    private byte[] eachBlock(List<List<BigInteger>> indexes, Function<List<BigInteger>, BigInteger> combine) {
        return layout.encode(IntStream.range(0, layout.blocks())
                .parallel()
                .mapToObj(block -> combine.apply(
                        indexes.stream().map(index -> index.get(block)).toList()))
                .toList());
    }
}
