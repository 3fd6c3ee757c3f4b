package org.veilsearch.search;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;
import org.bouncycastle.util.BigIntegers;
import org.veilsearch.core.DamagedDataException;

/** The group of OXT and HXT. Points travel uncompressed, which saves the server a square root for each. */
final class P256 {
    static final int SCALAR_BYTES = 32;
    static final int POINT_BYTES = 65;

    /** 128 bits more than a scalar, so that reducing leaves no bias. */
    static final int SEED_BYTES = 48;

    private static final X9ECParameters CURVE = CustomNamedCurves.getByName("secp256r1");
    private static final BigInteger ORDER = CURVE.getN();
    private static final BigInteger ORDER_LESS_ONE = ORDER.subtract(BigInteger.ONE);
    private static final int UNCOMPRESSED = 4;

    private P256() {}

    /** A non-zero scalar from pseudorandom bytes. */
    static BigInteger scalar(byte[] seeds, int offset) {
        return new BigInteger(1, seeds, offset, SEED_BYTES).mod(ORDER_LESS_ONE).add(BigInteger.ONE);
    }

    static BigInteger multiply(BigInteger a, BigInteger b) {
        return a.multiply(b).mod(ORDER);
    }

    /** Inverts them all for the price of one inversion. */
    static BigInteger[] invert(BigInteger[] scalars) {
        BigInteger[] inverses = new BigInteger[scalars.length];
        BigInteger product = BigInteger.ONE;
        for (int i = 0; i < scalars.length; i++) {
            inverses[i] = product;
            product = multiply(product, scalars[i]);
        }
        BigInteger rest = BigIntegers.modOddInverse(ORDER, product);
        for (int i = scalars.length - 1; i >= 0; i--) {
            inverses[i] = multiply(inverses[i], rest);
            rest = multiply(rest, scalars[i]);
        }
        return inverses;
    }

    static byte[] encodeScalar(BigInteger scalar) {
        return BigIntegers.asUnsignedByteArray(SCALAR_BYTES, scalar);
    }

    /** The generator raised to a secret, by a comb whose steps do not depend on it. */
    static ECPoint power(BigInteger exponent) {
        return new FixedPointCombMultiplier().multiply(CURVE.getG(), exponent);
    }

    /** A received point, checked to be in the group, raised to an exponent that the server knows anyway. */
    static ECPoint power(byte[] point, BigInteger exponent) {
        if (exponent.signum() == 0 || exponent.compareTo(ORDER) >= 0) {
            throw TSet.FORMAT.damaged("an exponent is out of range");
        }
        try {
            if (point[0] == UNCOMPRESSED) {
                return CURVE.getCurve().decodePoint(point).multiply(exponent);
            }
        } catch (IllegalArgumentException e) {
            throw notAPoint();
        }
        throw notAPoint();
    }

    /** Encodes them all for the price of one field inversion. */
    static List<byte[]> encode(List<ECPoint> points) {
        ECPoint[] affine = points.toArray(ECPoint[]::new);
        CURVE.getCurve().normalizeAll(affine);
        return Arrays.stream(affine).map(point -> point.getEncoded(false)).toList();
    }

    private static DamagedDataException notAPoint() {
        return CrossRequest.FORMAT.damaged("a token is not a point of P-256");
    }
}
