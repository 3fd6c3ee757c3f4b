package org.veilsearch.peks;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Cipher;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.ring.WideNttRing;
import org.veilsearch.core.internal.tags.PointFold;

/**
 * The windows of r H(name), for one r and many names. A window is a few evenly spaced coefficients. Summing runs of a
 * product's values leaves the transform of its window, so no name needs a transform of full degree. Not thread-safe.
 */
final class PointWindows {
    private static final byte[] ZEROS = new byte[WideRing.DEGREE * PointFold.VALUE_BYTES];
    private static final Map<Integer, WideNttRing> RINGS = new ConcurrentHashMap<>();

    private final WidePublicLattice lattice;
    private final WideNttRing ring;
    private final PointFold fold;
    private final byte[] stream = new byte[ZEROS.length + PointFold.SPARE_BYTES];
    private final Cipher cipher;

    /** Takes r transformed, and the number of coefficients in a window. */
    PointWindows(WidePublicLattice lattice, long[] r, int length) {
        long[] inverseOfRun = new long[WideRing.DEGREE];
        Arrays.fill(inverseOfRun, WideRing.Q - (WideRing.Q - 1) / (WideRing.DEGREE / length));
        this.lattice = lattice;
        this.ring = RINGS.computeIfAbsent(length, degree -> new WideNttRing(degree, WideRing.Q, Kernel.active()));
        this.fold = new PointFold(WideRing.multiplyValues(r, inverseOfRun), length, Kernel.active());
        this.cipher = Primitives.aesStream(lattice.pointKey(new byte[0]));
    }

    long[] of(byte[] name) {
        Primitives.restart(cipher, lattice.pointKey(name));
        Primitives.apply(cipher, ZEROS, ZEROS.length, stream);
        long[] window = fold.sums(stream).orElseGet(() -> withSkips(name));
        ring.inverse(window);
        return window;
    }

    /** For the one name in 1,600 whose stream has a value to skip. */
    private long[] withSkips(byte[] name) {
        long[] point = lattice.point(name);
        for (int at = 0; at < ZEROS.length; at++) {
            stream[at] = (byte) (point[at / PointFold.VALUE_BYTES] >>> (at % PointFold.VALUE_BYTES * Byte.SIZE));
        }
        return fold.sums(stream).orElseThrow();
    }
}
