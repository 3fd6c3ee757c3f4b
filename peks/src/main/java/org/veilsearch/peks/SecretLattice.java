package org.veilsearch.peks;

import java.util.Arrays;
import java.util.Optional;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NttRing;
import org.veilsearch.core.internal.ring.StrictFft;

/**
 * A short basis and a seed, which together give each name one preimage, forever. Two preimages of one name would differ
 * by a short vector of the lattice, which opens every ciphertext; so all that happens here is part of the key format.
 */
final class SecretLattice {
    private static final double NORM_SLACK = 1.04;

    private final NtruParameters parameters;
    private final NtruBasis basis;
    private final SecretBytes seed;
    private final PublicLattice publicLattice;
    private final FourierSampler sampler;
    private final int[] fResidues;
    private final int[] bigFResidues;
    private final double[] f;
    private final double[] g;
    private final double[] bigF;
    private final double[] bigG;

    private SecretLattice(NtruBasis basis, SecretBytes seed) {
        this.parameters = basis.parameters();
        this.basis = basis;
        this.seed = seed;
        this.publicLattice = new PublicLattice(parameters, basis.publicPolynomial());
        this.fResidues = parameters.ring().forwardNew(basis.f());
        this.bigFResidues = parameters.ring().forwardNew(basis.bigF());
        this.f = StrictFft.forwardNew(basis.f());
        this.g = StrictFft.forwardNew(basis.g());
        this.bigF = StrictFft.forwardNew(basis.bigF());
        this.bigG = StrictFft.forwardNew(basis.bigG());
        this.sampler = new FourierSampler(parameters, f, g, bigF, bigG);
    }

    static SecretLattice generate(NtruParameters parameters, RandomStream random) {
        return new SecretLattice(
                NtruBasis.generate(parameters, random), SecretBytes.copyOf(random.nextBytes(Primitives.KEY_BYTES)));
    }

    /** The checksum matters: a damaged seed would work, and give every name a second preimage. */
    static SecretLattice decode(Format format, SecretBytes encoded) {
        return format.decodeWithChecksum(encoded.expose(), SecretLattice::read);
    }

    private static SecretLattice read(Decoder in) {
        return new SecretLattice(NtruBasis.read(in), in.secret());
    }

    SecretBytes encode(Format format) {
        return basis.writeTo(format.encoder()).secret(seed).finishSecret();
    }

    NtruBasis basis() {
        return basis;
    }

    PublicLattice publicLattice() {
        return publicLattice;
    }

    Preimage preimage(byte[] name) {
        int[] point = publicLattice.hashToPoint(name);
        byte[] packedPoint =
                new Encoder().packed(point, parameters.modulusBits()).finish();
        RandomStream random = RandomStream.keyed(Primitives.deriveKey(seed, "preimage", packedPoint));
        int[] pointResidues = parameters.ring().forwardNew(point);
        double[] t0 = target(pointResidues, bigFResidues, -1);
        double[] t1 = target(pointResidues, fResidues, 1);
        while (true) {
            Optional<Preimage> found = attempt(point, t0, t1, random);
            if (found.isPresent()) {
                return found.get();
            }
        }
    }

    /** The product over q, less its whole numbers: they do not matter, and would cost five bits of precision. */
    private double[] target(int[] point, int[] factor, int sign) {
        NttRing ring = parameters.ring();
        int[] product = ring.productOfValuesNew(point, factor);
        double[] target = new double[product.length];
        for (int i = 0; i < target.length; i++) {
            target[i] = sign * ring.centre(product[i]) / (double) parameters.modulus();
        }
        StrictFft.forward(target);
        return target;
    }

    private Optional<Preimage> attempt(int[] point, double[] t0, double[] t1, RandomStream random) {
        int n = point.length;
        double[] first = new double[n];
        double[] second = new double[n];
        sampler.sample(t0, t1, first, second, random);
        for (int i = 0; i < n; i++) {
            first[i] = t0[i] - first[i];
            second[i] = t1[i] - second[i];
        }
        int[] s = combine(first, g, second, bigG, 1);
        int[] t = combine(first, f, second, bigF, -1);
        if (!isShort(s, t)) {
            return Optional.empty();
        }
        Preimage preimage = new Preimage(parameters, t);
        int[] sum = publicLattice.timesH(preimage.values());
        parameters.ring().add(sum, s);
        if (!Arrays.equals(sum, point)) {
            throw new IllegalStateException(
                    "A sampled trapdoor is wrong and was withheld; check this machine's memory");
        }
        return Optional.of(preimage);
    }

    /** The coefficients of sign (a b + c d), rounded. */
    private static int[] combine(double[] a, double[] b, double[] c, double[] d, int sign) {
        double[] sum = new double[a.length];
        double[] other = new double[a.length];
        StrictFft.multiply(sum, a, b);
        StrictFft.multiply(other, c, d);
        for (int i = 0; i < sum.length; i++) {
            sum[i] += other[i];
        }
        StrictFft.inverse(sum);
        int[] rounded = new int[sum.length];
        for (int i = 0; i < sum.length; i++) {
            rounded[i] = sign * (int) Math.rint(sum[i]);
        }
        return rounded;
    }

    private boolean isShort(int[] s, int[] t) {
        long squares = 0;
        int sizes = 0;
        for (int i = 0; i < s.length; i++) {
            squares += (long) s[i] * s[i] + (long) t[i] * t[i];
            sizes |= Math.abs(t[i]);
        }
        double limit = NORM_SLACK * parameters.trapdoorWidth();
        return (double) squares <= limit * limit * (2 * s.length) && sizes >>> (parameters.trapdoorBits() - 1) == 0;
    }
}
