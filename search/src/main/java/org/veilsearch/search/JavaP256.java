package org.veilsearch.search;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;
import org.veilsearch.core.internal.curve.P256;

/** The Java twin of the native curve, on Bouncy Castle. The time that {@code BigInteger} takes varies with its values. */
final class JavaP256 implements P256 {
    private static final X9ECParameters CURVE = CustomNamedCurves.getByName("secp256r1");
    private static final BigInteger ORDER = CURVE.getN();
    private static final BigInteger ORDER_LESS_ONE = ORDER.subtract(BigInteger.ONE);
    private static final int UNCOMPRESSED = 4;

    @Override
    public byte[] reduce(byte[] seeds) {
        return encodeScalars(IntStream.range(0, seeds.length / SEED_BYTES)
                .mapToObj(i -> new BigInteger(1, seeds, i * SEED_BYTES, SEED_BYTES)
                        .mod(ORDER_LESS_ONE)
                        .add(BigInteger.ONE))
                .toArray(BigInteger[]::new));
    }

    @Override
    public byte[] multiply(byte[] scalars, byte[] factors) {
        return products(decodeScalars(scalars), decodeScalars(factors));
    }

    @Override
    public byte[] divide(byte[] scalars, byte[] divisors) {
        return products(decodeScalars(scalars), inverses(decodeScalars(divisors)));
    }

    /** By a comb whose steps do not depend on the scalar. */
    @Override
    public byte[] powersOfGenerator(byte[] scalars) {
        return encodePoints(Arrays.stream(decodeScalars(scalars))
                .parallel()
                .map(exponent -> new FixedPointCombMultiplier().multiply(CURVE.getG(), exponent))
                .toArray(ECPoint[]::new));
    }

    /** Its steps follow the scalars, which the server that calls it knows anyway. */
    @Override
    public byte[] powers(byte[] points, byte[] scalars) {
        ECPoint[] bases = new ECPoint[points.length / POINT_BYTES];
        Arrays.setAll(bases, i -> decodePoint(Arrays.copyOfRange(points, i * POINT_BYTES, (i + 1) * POINT_BYTES)));
        BigInteger[] exponents = decodeScalars(scalars);
        Arrays.parallelSetAll(bases, i -> bases[i].multiply(exponents[i]));
        return encodePoints(bases);
    }

    private static byte[] products(BigInteger[] scalars, BigInteger[] factors) {
        Arrays.setAll(scalars, i -> scalars[i].multiply(factors[i]).mod(ORDER));
        return encodeScalars(scalars);
    }

    /** Inverts them all for the price of one inversion. */
    private static BigInteger[] inverses(BigInteger[] scalars) {
        BigInteger[] inverses = new BigInteger[scalars.length];
        BigInteger product = BigInteger.ONE;
        for (int i = 0; i < scalars.length; i++) {
            inverses[i] = product;
            product = product.multiply(scalars[i]).mod(ORDER);
        }
        BigInteger rest = BigIntegers.modOddInverse(ORDER, product);
        for (int i = scalars.length - 1; i >= 0; i--) {
            inverses[i] = inverses[i].multiply(rest).mod(ORDER);
            rest = rest.multiply(scalars[i]).mod(ORDER);
        }
        return inverses;
    }

    private static BigInteger[] decodeScalars(byte[] bytes) {
        BigInteger[] scalars = new BigInteger[bytes.length / SCALAR_BYTES];
        Arrays.setAll(scalars, i -> new BigInteger(1, bytes, i * SCALAR_BYTES, SCALAR_BYTES));
        if (Arrays.stream(scalars).anyMatch(scalar -> scalar.signum() == 0 || scalar.compareTo(ORDER) >= 0)) {
            throw new BadScalarException();
        }
        return scalars;
    }

    private static byte[] encodeScalars(BigInteger[] scalars) {
        byte[] bytes = new byte[scalars.length * SCALAR_BYTES];
        for (int i = 0; i < scalars.length; i++) {
            BigIntegers.asUnsignedByteArray(scalars[i], bytes, i * SCALAR_BYTES, SCALAR_BYTES);
        }
        return bytes;
    }

    private static ECPoint decodePoint(byte[] point) {
        if (point[0] != UNCOMPRESSED) {
            throw new BadPointException();
        }
        try {
            return CURVE.getCurve().decodePoint(point);
        } catch (IllegalArgumentException e) {
            throw new BadPointException();
        }
    }

    /** Encodes them all for the price of one field inversion. */
    private static byte[] encodePoints(ECPoint[] points) {
        CURVE.getCurve().normalizeAll(points);
        ByteBuffer bytes = ByteBuffer.allocate(points.length * POINT_BYTES);
        Arrays.stream(points).forEach(point -> bytes.put(point.getEncoded(false)));
        return bytes.array();
    }
}
