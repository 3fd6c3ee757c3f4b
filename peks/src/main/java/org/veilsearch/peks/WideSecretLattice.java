package org.veilsearch.peks;

import java.util.Arrays;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.StrictFft;

/** As {@link SecretLattice}, in the {@link WideRing}: each name has one preimage, forever. */
final class WideSecretLattice {
    /** No table can be as wide as f and g, so each is a + 64 b, for two narrower draws. */
    private static final int HIGH_DIGIT = 64;

    private final NtruBasis basis;
    private final SecretBytes seed;
    private final WidePublicLattice publicLattice;
    private final PairSampler sampler;
    private final long[] fValues;
    private final long[] bigFValues;

    private WideSecretLattice(NtruBasis basis, SecretBytes seed) {
        this.basis = basis;
        this.seed = seed;
        this.fValues = WideRing.transform(basis.f());
        this.bigFValues = WideRing.transform(basis.bigF());
        this.publicLattice =
                new WidePublicLattice(WideRing.product(WideRing.transform(basis.g()), WideRing.invertValues(fValues)));
        this.sampler = new PairSampler(WideRing.SHAPE, basis);
    }

    static WideSecretLattice generate(RandomStream random) {
        FixedGaussian digits = new FixedGaussian(WideRing.SHAPE.basisWidth() / Math.sqrt(1 + HIGH_DIGIT * HIGH_DIGIT));
        NtruBasis basis = NtruBasis.generate(WideRing.SHAPE, () -> {
            int[] sum = digits.sample(random, WideRing.DEGREE);
            int[] high = digits.sample(random, WideRing.DEGREE);
            Arrays.setAll(sum, i -> sum[i] + HIGH_DIGIT * high[i]);
            return sum;
        });
        return new WideSecretLattice(basis, SecretBytes.copyOf(random.nextBytes(Primitives.KEY_BYTES)));
    }

    /** The checksum matters: a damaged seed would work, and give every name a second preimage. */
    static WideSecretLattice decode(Format format, SecretBytes encoded) {
        return format.decodeWithChecksum(
                encoded.expose(), in -> new WideSecretLattice(NtruBasis.read(WideRing.SHAPE, in), in.secret()));
    }

    static int[] readPreimage(Decoder in) {
        return in.packedSigned(WideRing.DEGREE, WideRing.SHAPE.trapdoorBits());
    }

    static Encoder writePreimage(Encoder out, int[] t) {
        return out.packed(t, WideRing.SHAPE.trapdoorBits());
    }

    SecretBytes encode(Format format) {
        return basis.writeTo(WideRing.SHAPE, format.encoder()).secret(seed).finishSecret();
    }

    NtruBasis basis() {
        return basis;
    }

    WidePublicLattice publicLattice() {
        return publicLattice;
    }

    /** The t of a short pair with s + t h = H(name). */
    int[] preimage(byte[] name) {
        long[] point = publicLattice.point(name);
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(seed, "preimage", WideRing.pack(point)));
        PairSampler.Pair pair = sampler.sample(target(point, bigFValues, -1), target(point, fValues, 1), random);
        long[] sum = publicLattice.timesHPlus(WideRing.transform(pair.t()), pair.s());
        PairSampler.requireSolved(Arrays.equals(WideRing.transform(sum), point));
        return pair.t();
    }

    /** The product over q, less its whole numbers: they do not matter, and would cost precision. */
    private static double[] target(long[] point, long[] factor, int sign) {
        long[] product = WideRing.product(point, factor);
        double[] target = new double[product.length];
        for (int i = 0; i < target.length; i++) {
            target[i] = (double) (sign * WideRing.centre(product[i])) / (double) WideRing.Q;
        }
        StrictFft.forward(target);
        return target;
    }
}
