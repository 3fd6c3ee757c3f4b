package org.veilsearch.core.internal.ring;

import java.nio.ByteBuffer;
import java.nio.ShortBuffer;

/** The twin of window_scan.h. */
final class JavaWindowScan {
    private JavaWindowScan() {}

    static void scan(
            ByteBuffer rows, int rowCount, int degree, ByteBuffer probes, int probeCount, int digits, byte[] matches) {
        int[][] whole = joinDigits(probes, probeCount, digits, degree + WindowScan.CHECKS);
        byte[] row = new byte[WindowScan.rowBytes(degree)];
        int[] values = new int[degree];
        for (int r = 0; r < rowCount; r++) {
            rows.get(r * row.length, row);
            for (int j = 0; j < degree; j++) {
                values[j] = row[2 * j + 1] << 16 | (row[2 * j] & 0xff) << 8 | (row[2 * degree + j] & 0xff);
            }
            for (int p = 0; p < probeCount; p++) {
                matches[p * rowCount + r] = (byte) (matches(row, values, whole[p]) ? 1 : 0);
            }
        }
    }

    private static int[][] joinDigits(ByteBuffer probes, int probeCount, int digits, int length) {
        ShortBuffer entries = probes.duplicate().clear().order(probes.order()).asShortBuffer();
        int[][] whole = new int[probeCount][length];
        for (int[] probe : whole) {
            for (int digit = 0; digit < digits; digit++) {
                for (int k = 0; k < length; k++) {
                    probe[k] += entries.get() << (digit * WindowScan.DIGIT_BITS);
                }
            }
        }
        return whole;
    }

    private static boolean matches(byte[] row, int[] values, int[] probe) {
        for (int i = 0; i < WindowScan.CHECKS; i++) {
            int offset = WindowScan.CHECKS - 1 - i;
            int product = 0;
            for (int j = 0; j < values.length; j++) {
                product += values[j] * probe[offset + j];
            }
            int target = row[3 * values.length + i / 2] >> (i % 2 * 4) << 20;
            if (((target - product + (1 << 22)) & (1 << 23)) != 0) {
                return false;
            }
        }
        return true;
    }
}
