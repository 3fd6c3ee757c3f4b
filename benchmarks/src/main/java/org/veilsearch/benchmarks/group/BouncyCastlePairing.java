package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381G2HashToCurve;
import org.bouncycastle.crypto.bls.BLS12_381G2Point;
import org.bouncycastle.crypto.bls.BLS12_381Pairing;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;
import org.bouncycastle.crypto.bls.Fp12Element;
import org.bouncycastle.math.ec.ECCurve;
import org.bouncycastle.math.ec.ECPoint;
import org.bouncycastle.math.ec.ECPointMap;
import org.bouncycastle.math.ec.ScaleXPointMap;
import org.bouncycastle.math.ec.endo.GLVEndomorphism;
import org.bouncycastle.util.BigIntegers;
import org.veilsearch.core.internal.codec.Encoder;

/** BLS12-381 in Bouncy Castle, which is plain Java. */
final class BouncyCastlePairing implements Pairing {
    /** Minus the curve's parameter. Cheap maps give this power in GT, and minus its square in G1. */
    private static final BigInteger RADIX = new BigInteger("d201000000010000", 16);

    private final BLS12_381G2HashToCurve hash =
            new BLS12_381G2HashToCurve(BlstPairing.HASH_LABEL.getBytes(StandardCharsets.US_ASCII));
    private final Group g1 =
            new Group(new CurvePoint(BLS12_381G1.getGenerator(curveWithEndomorphism())), BLS12_381G1.ORDER);
    private final Group g2 = new Group(new Second(BLS12_381G2.getGenerator()), BLS12_381G1.ORDER);
    private final Group gt = new Group(pair(g1.generator(), g2.generator()), BLS12_381G1.ORDER);

    @Override
    public Group g1() {
        return g1;
    }

    @Override
    public Group g2() {
        return g2;
    }

    @Override
    public Group gt() {
        return gt;
    }

    @Override
    public Element hashToG2(byte[] message) {
        return new Second(hash.hashToCurve(message));
    }

    @Override
    public Element product(List<Element> firsts, List<Element> seconds) {
        return new Target(BLS12_381Pairing.multiPair(
                firsts.stream().map(first -> ((CurvePoint) first).point()).toArray(ECPoint[]::new),
                seconds.stream().map(second -> ((Second) second).point).toArray(BLS12_381G2Point[]::new)));
    }

    /** The library's curve lacks it, and it halves the doublings of a power. */
    private static ECCurve curveWithEndomorphism() {
        ECCurve curve = BLS12_381G1.createCurve();
        ECPoint g = BLS12_381G1.getGenerator(curve).normalize();
        ECPointMap map = new ScaleXPointMap(
                g.multiply(RADIX.pow(2)).normalize().getAffineXCoord().divide(g.getAffineXCoord()));
        return curve.configure()
                .setEndomorphism(new GLVEndomorphism() {
                    @Override
                    public BigInteger[] decomposeScalar(BigInteger exponent) {
                        BigInteger[] halves = exponent.divideAndRemainder(RADIX.pow(2));
                        return new BigInteger[] {halves[1], halves[0].negate()};
                    }

                    @Override
                    public ECPointMap getPointMap() {
                        return map;
                    }

                    @Override
                    public boolean hasEfficientPointMap() {
                        return true;
                    }
                })
                .create();
    }

    private record Second(BLS12_381G2Point point) implements Element {
        @Override
        public Element times(Element other) {
            return new Second(point.add(((Second) other).point));
        }

        @Override
        public Element pow(BigInteger exponent) {
            // This is the quicker of the library's two ways, since it inverts only once.
            return new Second(point.constantTimeMultiply(exponent));
        }

        @Override
        public Element inverse() {
            return new Second(point.negate());
        }

        @Override
        public boolean isOne() {
            return point.isInfinity();
        }

        @Override
        public byte[] encode() {
            return BLS12_381Serialization.compressG2(point);
        }
    }

    private record Target(Fp12Element value) implements Element {
        private static final int DIGITS = 4;
        private static final int FIELD_BYTES = 48;

        @Override
        public Element times(Element other) {
            return new Target(value.mul(((Target) other).value));
        }

        /** Takes the exponent's four digits side by side, with a quarter of the squarings of the library's power. */
        @Override
        public Element pow(BigInteger exponent) {
            long[] digits = new long[DIGITS];
            Fp12Element[] products = new Fp12Element[1 << DIGITS];
            products[0] = Fp12Element.ONE;
            Fp12Element base = value;
            for (int i = 0; i < DIGITS; i++) {
                digits[i] = exponent.divide(RADIX.pow(i)).mod(RADIX).longValue();
                for (int lower = 0; lower < 1 << i; lower++) {
                    products[(1 << i) + lower] = products[lower].mul(base);
                }
                base = base.frobenius().conjugate();
            }
            Fp12Element power = Fp12Element.ONE;
            for (int bit = Long.SIZE - 1; bit >= 0; bit--) {
                int column = 0;
                for (int i = 0; i < DIGITS; i++) {
                    column |= (int) ((digits[i] >>> bit) & 1) << i;
                }
                power = power.square().mul(products[column]);
            }
            return new Target(power);
        }

        @Override
        public Element inverse() {
            return new Target(value.conjugate());
        }

        @Override
        public boolean isOne() {
            return value.equals(Fp12Element.ONE);
        }

        @Override
        public byte[] encode() {
            Encoder out = new Encoder();
            Stream.of(value.c0(), value.c1())
                    .flatMap(half -> Stream.of(half.c0(), half.c1(), half.c2()))
                    .flatMap(pair -> Stream.of(pair.c0(), pair.c1()))
                    .forEach(number -> out.raw(BigIntegers.asUnsignedByteArray(FIELD_BYTES, number)));
            return out.finish();
        }
    }
}
