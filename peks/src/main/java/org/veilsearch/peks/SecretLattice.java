package org.veilsearch.peks;

import java.util.Arrays;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.random.FixedGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.NttRing;
import org.veilsearch.core.internal.ring.StrictFft;

/**
 * A short basis and a seed, which together give each name one preimage, forever. Two preimages of one name would differ
 * by a short vector of the lattice, which opens every ciphertext; so all that happens here is part of the key format.
 */
final class SecretLattice {
    private final NtruParameters parameters;
    private final NtruBasis basis;
    private final SecretBytes seed;
    private final PublicLattice publicLattice;
    private final PairSampler sampler;
    private final int[] fResidues;
    private final int[] bigFResidues;

    private SecretLattice(NtruParameters parameters, NtruBasis basis, SecretBytes seed) {
        NttRing ring = parameters.ring();
        this.parameters = parameters;
        this.basis = basis;
        this.seed = seed;
        this.fResidues = ring.forwardNew(basis.f());
        this.bigFResidues = ring.forwardNew(basis.bigF());
        this.publicLattice = new PublicLattice(
                parameters,
                ring.productOfValuesNew(ring.forwardNew(basis.g()), ring.invertValuesNew(ring.forwardNew(basis.f()))));
        this.sampler = new PairSampler(parameters.shape(), basis);
    }

    static SecretLattice generate(NtruParameters parameters, RandomStream random) {
        FixedGaussian gaussian = new FixedGaussian(parameters.shape().basisWidth());
        NtruBasis basis = NtruBasis.generate(parameters.shape(), () -> gaussian.sample(random, parameters.degree()));
        return new SecretLattice(parameters, basis, SecretBytes.copyOf(random.nextBytes(Primitives.KEY_BYTES)));
    }

    /** The checksum matters: a damaged seed would work, and give every name a second preimage. */
    static SecretLattice decode(Format format, SecretBytes encoded) {
        return format.decodeWithChecksum(encoded.expose(), SecretLattice::read);
    }

    private static SecretLattice read(Decoder in) {
        NtruParameters parameters = NtruParameters.read(in);
        return new SecretLattice(parameters, NtruBasis.read(parameters.shape(), in), in.secret());
    }

    SecretBytes encode(Format format) {
        return basis.writeTo(parameters.shape(), parameters.writeTo(format.encoder()))
                .secret(seed)
                .finishSecret();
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
        PairSampler.Pair pair = sampler.sample(t0, t1, random);
        Preimage preimage = new Preimage(parameters, pair.t());
        int[] sum = publicLattice.timesH(preimage.values());
        parameters.ring().add(sum, pair.s());
        PairSampler.requireSolved(Arrays.equals(sum, point));
        return preimage;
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
}
