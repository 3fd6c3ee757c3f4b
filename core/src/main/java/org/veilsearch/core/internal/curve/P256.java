package org.veilsearch.core.internal.curve;

import java.util.Optional;
import org.veilsearch.core.Kernel;

/**
 * Batches of arithmetic on the curve P-256, whose group has the order n. Thread-safe.
 *
 * <p>An array holds its items end to end. A scalar is a big-endian number from 1 to n - 1, and a point is uncompressed.
 * Two arguments have equally many items, which are taken in pairs. Any scalar out of range is a
 * {@link BadScalarException}.
 */
public interface P256 {
    int SCALAR_BYTES = 32;
    int POINT_BYTES = 65;

    /** 128 bits more than a scalar, so that reducing leaves no bias. */
    int SEED_BYTES = 48;

    /** The native arithmetic, in which no branch or address follows a scalar. The form {@code java} has none. */
    static Optional<P256> inNative(Kernel kernel) {
        return kernel == Kernel.JAVA ? Optional.empty() : Optional.of(NativeP256.of(kernel));
    }

    /** A scalar for each seed: the seed modulo n - 1, plus 1. */
    byte[] reduce(byte[] seeds);

    /** The products modulo n. */
    byte[] multiply(byte[] scalars, byte[] factors);

    /** The quotients modulo n. */
    byte[] divide(byte[] scalars, byte[] divisors);

    /** The generator raised to each scalar. */
    byte[] powersOfGenerator(byte[] scalars);

    /**
     * Each point raised to its scalar.
     *
     * @throws BadPointException unless each is the one encoding of a point on the curve
     */
    byte[] powers(byte[] points, byte[] scalars);

    /** A scalar is 0, or not below n. */
    final class BadScalarException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        public BadScalarException() {
            super("A scalar of P-256 is out of range");
        }
    }

    /** Some bytes do not encode a point of the curve. */
    final class BadPointException extends IllegalArgumentException {
        private static final long serialVersionUID = 1;

        public BadPointException() {
            super("A point is not on P-256");
        }
    }
}
