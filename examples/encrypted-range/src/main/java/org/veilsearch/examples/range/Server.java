package org.veilsearch.examples.range;

import java.math.BigInteger;
import java.util.List;
import org.veilsearch.fhe.EncryptedBit;
import org.veilsearch.fhe.EncryptedInteger;
import org.veilsearch.fhe.EvaluationKey;
import org.veilsearch.fhe.IntegerEvaluator;

/** Keeps encrypted amounts and answers encrypted questions. It cannot read either, or its own answers. */
final class Server {
    private final EvaluationKey key;
    private final List<EncryptedInteger> amounts;

    Server(byte[] evaluationKey, byte[] encryptedAmounts) {
        this.key = EvaluationKey.decode(evaluationKey);
        this.amounts = EncryptedInteger.decodeAll(encryptedAmounts);
    }

    /** The encrypted number of amounts from low to high, both included. */
    byte[] count(byte[] encryptedLow, byte[] encryptedHigh) {
        EncryptedInteger low = EncryptedInteger.decode(encryptedLow);
        EncryptedInteger high = EncryptedInteger.decode(encryptedHigh);
        IntegerEvaluator math = key.integers();
        int width = BigInteger.valueOf(amounts.size()).bitLength();
        EncryptedInteger count = key.constant(BigInteger.ZERO, width);
        for (EncryptedInteger amount : amounts) {
            EncryptedBit inside = key.and(math.lessOrEqual(low, amount), math.lessOrEqual(amount, high));
            count = math.add(count, EncryptedInteger.of(List.of(inside)).resize(width));
        }
        return count.encode();
    }
}
