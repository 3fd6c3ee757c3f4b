package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.crypto.bls.BLS12_381G1;
import org.jspecify.annotations.Nullable;
import supranational.blst.P1;
import supranational.blst.P1_Affine;
import supranational.blst.P2;
import supranational.blst.P2_Affine;
import supranational.blst.PT;

/** BLS12-381 in blst, which is assembly. Its operations work in place, so each starts from a copy. */
final class BlstPairing implements Pairing {
    static final String HASH_LABEL = "VEILSEARCH-BASELINES_BLS12381G2_XMD:SHA-256_SSWU_RO_";
    private static final BigInteger ORDER = BLS12_381G1.ORDER;

    private final Group g1 = new Group(new First(P1.generator(), null), ORDER);
    private final Group g2 = new Group(new Second(P2.generator(), null), ORDER);
    private final Group gt = new Group(pair(g1.generator(), g2.generator()), ORDER);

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
        return new Second(new P2().hash_to(message, HASH_LABEL), null);
    }

    /** The Miller loops share their squarings, eight at a time, and all share one final exponentiation. */
    @Override
    public Element product(List<Element> firsts, List<Element> seconds) {
        supranational.blst.Pairing loops = new supranational.blst.Pairing(true, HASH_LABEL);
        boolean empty = true;
        for (int i = 0; i < firsts.size(); i++) {
            if (!firsts.get(i).isOne() && !seconds.get(i).isOne()) {
                loops.raw_aggregate(((Second) seconds.get(i)).affine(), ((First) firsts.get(i)).affine());
                empty = false;
            }
        }
        return new Target(empty ? PT.one() : loops.as_fp12().final_exp());
    }

    private record First(P1 point, @Nullable P1_Affine known) implements Element {
        P1_Affine affine() {
            return known == null ? point.to_affine() : known;
        }

        @Override
        public Element times(Element other) {
            First that = (First) other;
            return new First(
                    that.known == null
                            ? point.dup().add(that.point)
                            : point.dup().add(that.known),
                    null);
        }

        @Override
        public Element pow(BigInteger exponent) {
            return new First(point.dup().mult(exponent), null);
        }

        @Override
        public Element inverse() {
            return new First(point.dup().neg(), null);
        }

        @Override
        public boolean isOne() {
            return point.is_inf();
        }

        @Override
        public byte[] encode() {
            return affine().compress();
        }

        @Override
        public Element normalized() {
            return new First(point, affine());
        }
    }

    private record Second(P2 point, @Nullable P2_Affine known) implements Element {
        P2_Affine affine() {
            return known == null ? point.to_affine() : known;
        }

        @Override
        public Element times(Element other) {
            Second that = (Second) other;
            return new Second(
                    that.known == null
                            ? point.dup().add(that.point)
                            : point.dup().add(that.known),
                    null);
        }

        @Override
        public Element pow(BigInteger exponent) {
            return new Second(point.dup().mult(exponent), null);
        }

        @Override
        public Element inverse() {
            return new Second(point.dup().neg(), null);
        }

        @Override
        public boolean isOne() {
            return point.is_inf();
        }

        @Override
        public byte[] encode() {
            return affine().compress();
        }

        @Override
        public Element normalized() {
            return new Second(point, affine());
        }
    }

    private record Target(PT value) implements Element {
        private static final int WINDOW = 5;

        @Override
        public Element times(Element other) {
            return new Target(value.dup().mul(((Target) other).value));
        }

        /** By sliding windows, since the binding has only squares and products in GT. */
        @Override
        public Element pow(BigInteger exponent) {
            PT square = value.dup().sqr();
            PT[] odd = new PT[1 << (WINDOW - 1)];
            Arrays.setAll(odd, i -> i == 0 ? value : odd[i - 1].dup().mul(square));
            PT power = PT.one().dup();
            for (int bit = exponent.bitLength() - 1; bit >= 0; ) {
                int low = exponent.testBit(bit) ? Math.max(0, bit - WINDOW + 1) : bit;
                while (low < bit && !exponent.testBit(low)) {
                    low++;
                }
                int digit = 0;
                for (; bit >= low; bit--) {
                    digit = 2 * digit + (exponent.testBit(bit) ? 1 : 0);
                    power.sqr();
                }
                if (digit != 0) {
                    power.mul(odd[digit / 2]);
                }
            }
            return new Target(power);
        }

        /** As slow as a power, so the schemes negate exponents instead. */
        @Override
        public Element inverse() {
            return pow(ORDER.subtract(BigInteger.ONE));
        }

        @Override
        public boolean isOne() {
            return value.is_one();
        }

        @Override
        public byte[] encode() {
            return value.to_bendian();
        }
    }
}
