package org.veilsearch.peks;

import org.veilsearch.core.internal.random.CentredGaussian;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.ring.StrictFft;

/**
 * The fast Fourier sampler of Ducas and Prest: Gaussian integer coordinates near a target, along the LDL tree of a basis.
 *
 * <p>Its floating-point operations, in their order, are part of the key format. Two versions that differ in one rounding
 * give two trapdoors for one keyword now and then, and such a pair gives the key away.
 */
final class FourierSampler {
    private final int degree;
    private final double sigma;
    private final double minWidth;
    private final Node root;

    /** Takes the Fourier values of the basis. */
    FourierSampler(LatticeShape shape, double[] f, double[] g, double[] bigF, double[] bigG) {
        this.degree = shape.degree();
        this.sigma = shape.trapdoorWidth();
        this.minWidth = shape.smoothing();
        double[] g00 = StrictFft.innerProductNew(g, f, g, f);
        double[] d1 = new double[degree];
        double q = (double) shape.modulus();
        for (int i = 0; i < degree / 2; i++) {
            d1[i] = q * q / g00[i];
        }
        this.root = new Node(lower(g00, StrictFft.innerProductNew(g, f, bigG, bigF)), subtree(g00), subtree(d1));
    }

    /** Sets z0 and z1 to integer polynomials near t0 and t1. All four are Fourier values. */
    void sample(double[] t0, double[] t1, double[] z0, double[] z1, RandomStream random) {
        new Walk(random).sample(root, t0, t1, z0, z1);
    }

    /** L = G01* / G00, where G00 is real. */
    private static double[] lower(double[] g00, double[] g01) {
        double[] l = new double[g00.length];
        for (int re = 0, im = l.length / 2; im < l.length; re++, im++) {
            l[re] = g01[re] / g00[re];
            l[im] = -g01[im] / g00[re];
        }
        return l;
    }

    private Tree subtree(double[] d) {
        if (d.length == 2) {
            return new Leaf(sigma / Math.sqrt(d[0]));
        }
        double[] even = new double[d.length / 2];
        double[] odd = new double[d.length / 2];
        StrictFft.split(d, even, odd);
        double[] l = lower(even, odd);
        double[] d1 = new double[even.length];
        for (int re = 0, im = l.length / 2; im < l.length; re++, im++) {
            d1[re] = even[re] - (l[re] * l[re] + l[im] * l[im]) * even[re];
        }
        return new Node(l, subtree(even), subtree(d1));
    }

    private sealed interface Tree {}

    private record Node(double[] l, Tree first, Tree second) implements Tree {}

    /** At degree 2 a self-adjoint D is a constant, so both coordinates share one width. */
    private record Leaf(double width) implements Tree {}

    /** One descent, with the work arrays of each level. */
    private final class Walk {
        private final RandomStream random;
        private final double[][][] levels = new double[Integer.numberOfTrailingZeros(degree) + 1][][];

        Walk(RandomStream random) {
            this.random = random;
            for (int level = 1; level < levels.length; level++) {
                levels[level] = new double[5][1 << level];
            }
        }

        void sample(Node node, double[] t0, double[] t1, double[] z0, double[] z1) {
            descend(node.second, t1, z1);
            double[] target = levels[Integer.numberOfTrailingZeros(t0.length)][4];
            double[] l = node.l;
            for (int re = 0, im = l.length / 2; im < l.length; re++, im++) {
                double offRe = t1[re] - z1[re];
                double offIm = t1[im] - z1[im];
                target[re] = t0[re] + (offRe * l[re] - offIm * l[im]);
                target[im] = t0[im] + (offRe * l[im] + offIm * l[re]);
            }
            descend(node.first, target, z0);
        }

        private void descend(Tree tree, double[] t, double[] z) {
            if (tree instanceof Leaf leaf) {
                z[1] = CentredGaussian.sample(random, t[1], leaf.width, minWidth);
                z[0] = CentredGaussian.sample(random, t[0], leaf.width, minWidth);
                return;
            }
            double[][] work = levels[Integer.numberOfTrailingZeros(t.length) - 1];
            StrictFft.split(t, work[0], work[1]);
            sample((Node) tree, work[0], work[1], work[2], work[3]);
            StrictFft.merge(z, work[2], work[3]);
        }
    }
}
