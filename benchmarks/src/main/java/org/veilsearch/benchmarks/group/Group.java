package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import java.security.SecureRandom;
import org.bouncycastle.util.BigIntegers;
import org.jspecify.annotations.Nullable;

/** A group of prime order, with its exponents and a table of its generator's powers. */
public final class Group {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final Element generator;
    private final BigInteger order;
    private @Nullable PowerTable powers;

    Group(Element generator, BigInteger order) {
        this.generator = generator;
        this.order = order;
    }

    public Element generator() {
        return generator;
    }

    public BigInteger order() {
        return order;
    }

    /** The generator to any power. */
    public Element pow(BigInteger exponent) {
        if (powers == null) {
            powers = precompute(generator);
        }
        return powers.pow(exponent);
    }

    public PowerTable precompute(Element base) {
        return new PowerTable(base, order);
    }

    public Element randomElement() {
        return pow(randomExponent());
    }

    /** Uniform, and not zero. */
    public BigInteger randomExponent() {
        return BigIntegers.createRandomInRange(BigInteger.ONE, order.subtract(BigInteger.ONE), RANDOM);
    }

    /** Never zero. The hash has 128 bits more than the order, so reducing it leaves no bias. */
    public BigInteger hashToExponent(String label, byte[]... fields) {
        return new BigInteger(1, Hashes.expand(order.bitLength() / Byte.SIZE + 17, label, fields))
                .mod(order.subtract(BigInteger.ONE))
                .add(BigInteger.ONE);
    }

    public BigInteger invert(BigInteger exponent) {
        return BigIntegers.modOddInverseVar(order, exponent.mod(order));
    }

    public BigInteger divide(BigInteger a, BigInteger b) {
        return a.multiply(invert(b)).mod(order);
    }

    public int exponentBytes() {
        return BigIntegers.getUnsignedByteLength(order);
    }
}
