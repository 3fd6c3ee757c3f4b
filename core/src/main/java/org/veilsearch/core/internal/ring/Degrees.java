package org.veilsearch.core.internal.ring;

/** The length checks that stand between callers and the kernels. */
final class Degrees {
    static final int MAX = 1 << 16;

    private Degrees() {}

    static int check(int degree) {
        if (degree < 2 || degree > MAX || Integer.bitCount(degree) != 1) {
            throw new IllegalArgumentException("The degree must be a power of two from 2 to " + MAX + ": " + degree);
        }
        return degree;
    }

    static void require(int degree, int length) {
        if (length != degree) {
            throw new IllegalArgumentException("Expected " + degree + " coefficients, got " + length);
        }
    }

    static void require(int degree, int first, int second, int third) {
        require(degree, first);
        require(degree, second);
        require(degree, third);
    }
}
