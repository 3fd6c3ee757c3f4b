package org.veilsearch.core.internal.ring;

import java.math.BigInteger;
import java.util.function.IntFunction;

/** The twin of montgomery.h, on {@link BigInteger}. */
final class JavaMontgomery {
    private JavaMontgomery() {}

    static void run(long[] work, long[] constants, int[] steps, long[] table) {
        int limbs = table.length - 1;
        int bits = limbs * Long.SIZE;
        BigInteger modulus = MontgomeryRing.fromLimbs(table, 0, limbs);
        BigInteger mask = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
        // Newton's iteration doubles the known bits of minus the inverse.
        BigInteger factor = MontgomeryRing.fromLimbs(table, limbs, 1);
        for (int known = Long.SIZE; known < bits; known *= 2) {
            factor = factor.multiply(factor.multiply(modulus).add(BigInteger.TWO))
                    .and(mask);
        }
        IntFunction<BigInteger> operand =
                place -> MontgomeryRing.fromLimbs(place < 0 ? constants : work, place < 0 ? ~place : place, limbs);
        for (int at = 0; at < steps.length; at += 3) {
            BigInteger product = operand.apply(steps[at + 1]).multiply(operand.apply(steps[at + 2]));
            BigInteger result = product.add(
                            product.and(mask).multiply(factor).and(mask).multiply(modulus))
                    .shiftRight(bits);
            MontgomeryRing.toLimbs(
                    result.compareTo(modulus) < 0 ? result : result.subtract(modulus), work, steps[at], limbs);
        }
    }
}
