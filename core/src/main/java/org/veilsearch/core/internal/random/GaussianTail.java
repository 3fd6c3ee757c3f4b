package org.veilsearch.core.internal.random;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/** Tail probabilities of a discrete Gaussian's size, from decimal arithmetic alone, so the same on every JVM. */
final class GaussianTail {
    private static final MathContext PRECISION = new MathContext(60);
    private static final BigDecimal NEGLIGIBLE = new BigDecimal("1e-45");

    private GaussianTail() {}

    /**
     * Entry k is floor(2^bits P(y > k)), for as long as that is not zero. Each y above 0 has the weight
     * {@code sides exp(-y^2 / (2 sigma^2))}, and 0 has the weight 1.
     */
    static List<BigInteger> table(BigDecimal sigma, int sides, int bits) {
        BigDecimal ratio = exp(new BigDecimal("-0.5").divide(sigma.pow(2), PRECISION));
        BigDecimal growth = ratio.pow(2, PRECISION);
        List<BigDecimal> weights = new ArrayList<>(List.of(BigDecimal.ONE));
        for (BigDecimal weight = BigDecimal.valueOf(sides); weight.compareTo(NEGLIGIBLE) > 0; ) {
            weight = weight.multiply(ratio, PRECISION);
            ratio = ratio.multiply(growth, PRECISION);
            weights.add(weight);
        }
        BigDecimal total = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        BigDecimal scale = new BigDecimal(BigInteger.ONE.shiftLeft(bits)).divide(total, PRECISION);
        List<BigInteger> table = new ArrayList<>();
        BigDecimal rest = total;
        for (BigDecimal weight : weights) {
            rest = rest.subtract(weight);
            BigInteger entry = rest.multiply(scale, PRECISION).toBigInteger();
            if (entry.signum() == 0) {
                break;
            }
            table.add(entry);
        }
        return table;
    }

    /** Taylor's series, for an argument of at most 1/2 in size. */
    private static BigDecimal exp(BigDecimal x) {
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = BigDecimal.ONE;
        for (int k = 1; k < 45; k++) {
            term = term.multiply(x).divide(BigDecimal.valueOf(k), PRECISION);
            sum = sum.add(term, PRECISION);
        }
        return sum;
    }
}
