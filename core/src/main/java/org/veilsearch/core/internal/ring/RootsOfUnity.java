package org.veilsearch.core.internal.ring;

import java.math.BigInteger;

/** The powers of a primitive 2n-th root of unity modulo a prime, in the order in which the butterflies use them. */
final class RootsOfUnity {
    private final int degree;
    private final BigInteger modulus;
    private final BigInteger root;

    RootsOfUnity(int degree, long prime, int maxBits) {
        this.degree = Degrees.check(degree);
        this.modulus = BigInteger.valueOf(prime);
        if (prime < 0 || modulus.bitLength() > maxBits || prime % (2L * degree) != 1 || !modulus.isProbablePrime(64)) {
            throw new IllegalArgumentException("The modulus must be a prime below 2^%s that is 1 modulo %s: %s"
                    .formatted(maxBits, 2 * degree, prime));
        }
        BigInteger nonResidue = BigInteger.TWO;
        while (nonResidue.modPow(modulus.shiftRight(1), modulus).equals(BigInteger.ONE)) {
            nonResidue = nonResidue.add(BigInteger.ONE);
        }
        this.root = nonResidue.modPow(BigInteger.valueOf(prime / (2L * degree)), modulus);
    }

    long[] forward() {
        return bitReversedPowers(root);
    }

    long[] inverse() {
        return bitReversedPowers(root.modInverse(modulus));
    }

    long inverseOfDegree() {
        return BigInteger.valueOf(degree).modInverse(modulus).longValueExact();
    }

    private long[] bitReversedPowers(BigInteger base) {
        long[] powers = new long[degree];
        BigInteger power = BigInteger.ONE;
        for (int i = 0; i < degree; i++) {
            powers[Integer.reverse(i) >>> Integer.numberOfLeadingZeros(degree - 1)] = power.longValueExact();
            power = power.multiply(base).mod(modulus);
        }
        return powers;
    }
}
