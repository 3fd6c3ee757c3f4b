package org.veilsearch.search.internal.ranked;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Choices;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.search.internal.LongNumbers;
import org.veilsearch.search.paillier.PaillierPrivateKey;

/**
 * The service's sums of Paillier indexes, and the owner's reading of scores from one. A whole search takes seconds, so
 * only the block that the query wants is encrypted and answered. Every other block is 1, which is a ciphertext of 0.
 */
public final class PaillierSums {
    private static final int[] POSITIONS = {4996, 4999};
    private static final int[] WEIGHTS = {1, Shape.MAX_WEIGHT};

    private final PaillierPrivateKey key;
    private final PaillierLayout layout;
    private final Evaluator evaluator;
    private final QueryKey.Question question;
    private final int block;

    public PaillierSums(PaillierPrivateKey key) {
        this.key = key;
        this.layout = new PaillierLayout(key.publicKey().size());
        this.evaluator = Evaluator.decode(key.publicKey().encode());
        this.question = new PaillierQueryKey(key).ask(POSITIONS, WEIGHTS);
        this.block = POSITIONS[0] / layout.countersPerBlock();
    }

    public void run(Choices choices) {
        int[] expected = new int[1 + choices.below(PaillierLayout.FAN_OUT)];
        List<byte[]> added = new ArrayList<>(List.of(index(choices, expected)));
        List<byte[]> subtracted = new ArrayList<>();
        if (choices.flag()) {
            added.add(index(choices, expected));
        }
        if (choices.flag()) {
            subtracted.add(index(choices, new int[expected.length]));
            added.addAll(subtracted);
        }
        BigInteger sum = layout.decode(evaluator.sum(added, subtracted)).get(block);
        Parser.check(
                Arrays.equals(
                        question.decode(answer(sum), new int[] {expected.length})
                                .get(0),
                        expected),
                "the scores are not the sums of the counters");
    }

    /** An index with chosen counters, which it also adds to each entry's score. */
    private byte[] index(Choices choices, int[] scores) {
        BigInteger plaintext = BigInteger.ZERO;
        for (int entry = 0; entry < scores.length; entry++) {
            for (int i = 0; i < POSITIONS.length; i++) {
                // Two of these fill a counter, as the sum over a whole tree may.
                int counter = choices.below(1 << (PaillierLayout.COUNTER_BITS - 1));
                plaintext = plaintext.add(BigInteger.valueOf(counter).shiftLeft(layout.bit(POSITIONS[i], entry)));
                scores[entry] += WEIGHTS[i] * counter;
            }
        }
        List<BigInteger> blocks = new ArrayList<>(Collections.nCopies(layout.blocks(), BigInteger.ONE));
        blocks.set(block, key.publicKey().encrypt(plaintext).toBigInteger());
        return layout.encode(blocks);
    }

    /** The owner sees an exponent only modulo the wanted record's prime, so the record's own stripes serve as exponents. */
    private byte[] answer(BigInteger record) {
        int width = LongNumbers.width(layout.size());
        ByteBuffer stripes = ByteBuffer.wrap(LongNumbers.toBytes(record, layout.ciphertextBytes()));
        List<BigInteger> powers = Forgery.format("PIRQ").decode(question.message(), in -> {
            BigInteger modulus = LongNumbers.readModulus(in);
            BigInteger base = LongNumbers.read(in, width);
            return IntStream.range(0, stripes.capacity() / Character.BYTES)
                    .mapToObj(i -> base.modPow(BigInteger.valueOf(stripes.getChar(i * Character.BYTES)), modulus))
                    .toList();
        });
        byte[] answer = Forgery.plain(
                "PIRA", LongNumbers.write(new Encoder(), width, powers).finish());
        return PaillierEvaluator.ANSWER.encoder().bytes(answer).finish();
    }
}
