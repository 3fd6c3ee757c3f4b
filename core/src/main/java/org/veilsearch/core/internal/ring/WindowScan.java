package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.Kernel;

/**
 * Finds the rows (A, B) for which each of the first 128 coefficients of A t, modulo x^n + 1 and 2^24, lies within 2^22
 * of B times 2^20, for several probes t in one pass. It leaves a row at its first miss, so its time depends on the data.
 *
 * <p>A row is the high 16 bits of each coefficient of A (little-endian), then their low 8 bits, then the 128 values of
 * B, 4 bits each, low half of a byte first. A probe is laid out so that coefficient i of A t is the dot product of A
 * with its entries from 127 - i on. Thread-safe.
 */
public final class WindowScan {
    public static final int CHECKS = 128;
    public static final int VALUE_BITS = 24;
    public static final int TARGET_BITS = 4;

    /** Probes that do not fit 16 bits are split into two digits at this bit, and take twice as long. */
    static final int DIGIT_BITS = 15;

    /** Bounds a native call, during which the collector may have to wait. */
    private static final int TESTS_PER_CALL = 4096;

    private final Kernels kernels;
    private final int degree;
    private final int probeCount;
    private final int digits;
    private final ByteBuffer probes;

    /** Each probe is n signed coefficients, below 2^30 in size. */
    public WindowScan(int degree, List<int[]> polynomials, Kernel form) {
        if (Degrees.check(degree) < CHECKS) {
            throw new IllegalArgumentException("A scan needs a degree of at least " + CHECKS);
        }
        this.kernels = Kernels.of(form);
        this.degree = degree;
        this.probeCount = polynomials.size();
        this.digits = polynomials.stream().allMatch(WindowScan::fitsOneDigit) ? 1 : 2;
        this.probes = DirectMemory.allocate(Math.multiplyExact(probeCount, 2 * digits * (degree + CHECKS)));
        for (int[] t : polynomials) {
            Degrees.require(degree, t.length);
            for (int digit = 0; digit < digits; digit++) {
                for (int index = CHECKS - 1; index >= -degree; index--) {
                    int value = index >= 0 ? t[index] : -t[degree + index];
                    boolean isTop = digit == digits - 1;
                    probes.putShort((short) (isTop ? value >> (digit * DIGIT_BITS) : value & ((1 << DIGIT_BITS) - 1)));
                }
            }
        }
    }

    public static int rowBytes(int degree) {
        return 3 * degree + CHECKS * TARGET_BITS / Byte.SIZE;
    }

    /** A direct buffer that starts on a cache line, where rows are scanned fastest. */
    public static ByteBuffer allocate(int bytes) {
        return DirectMemory.allocate(bytes).order(ByteOrder.BIG_ENDIAN);
    }

    /** The row of n values of 24 bits and 128 targets of 4 bits. */
    public static byte[] row(int[] values, int[] targets) {
        Degrees.require(CHECKS, targets.length);
        int n = values.length;
        byte[] row = new byte[rowBytes(n)];
        for (int j = 0; j < n; j++) {
            row[2 * j] = (byte) (values[j] >> 8);
            row[2 * j + 1] = (byte) (values[j] >> 16);
            row[2 * n + j] = (byte) values[j];
        }
        for (int i = 0; i < CHECKS; i += 2) {
            row[3 * n + i / 2] = (byte) (targets[i] | targets[i + 1] << TARGET_BITS);
        }
        return row;
    }

    /** For each probe, the matching rows among the remaining bytes of a direct buffer. Runs on the calling thread. */
    public List<BitSet> scan(ByteBuffer rows) {
        int rowBytes = rowBytes(degree);
        if (!rows.isDirect() || rows.remaining() % rowBytes != 0) {
            throw new IllegalArgumentException("Expected a direct buffer of whole rows of " + rowBytes + " bytes");
        }
        List<BitSet> found = Stream.generate(BitSet::new).limit(probeCount).toList();
        int rowCount = rows.remaining() / rowBytes;
        int rowsPerCall = 1 + TESTS_PER_CALL / Math.max(1, probeCount);
        byte[] matches = new byte[rowsPerCall * probeCount];
        for (int first = 0; first < rowCount; first += rowsPerCall) {
            int count = Math.min(rowsPerCall, rowCount - first);
            ByteBuffer part = rows.slice(rows.position() + first * rowBytes, count * rowBytes);
            kernels.scan(part, count, degree, probes, probeCount, digits, matches);
            for (int i = 0; i < count * probeCount; i++) {
                if (matches[i] != 0) {
                    found.get(i / count).set(first + i % count);
                }
            }
        }
        return found;
    }

    private static boolean fitsOneDigit(int[] t) {
        int sizes = 0;
        for (int value : t) {
            sizes |= Math.abs(value);
        }
        return sizes >>> DIGIT_BITS == 0;
    }
}
