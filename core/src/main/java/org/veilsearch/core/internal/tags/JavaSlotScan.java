package org.veilsearch.core.internal.tags;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/** The twin of slot_scan.h. */
final class JavaSlotScan {
    private JavaSlotScan() {}

    static void scan(ByteBuffer tags, int[] places, IntBuffer probes, byte[] matches) {
        int[][] whole = new int[probes.remaining() / SlotScan.PROBE_LENGTH][SlotScan.PROBE_LENGTH];
        Arrays.stream(whole).forEach(probes::get);
        int count = places.length / SlotScan.PLACE_INTS;
        int[] u = new int[SlotScan.DEGREE];
        for (int tag = 0; tag < count; tag++) {
            int at = tag * SlotScan.PLACE_INTS;
            int slots = places[at + SlotScan.SLOTS];
            ByteBuffer front = tags.slice(places[at + SlotScan.FRONT], SlotScan.frontBytes(slots));
            ByteBuffer back = tags.slice(places[at + SlotScan.BACK], SlotScan.backBytes(slots));
            byte[] heads = new byte[slots * SlotScan.HEAD_BYTES];
            front.get(u.length * Integer.BYTES, heads)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asIntBuffer()
                    .get(u);
            for (int p = 0; p < whole.length; p++) {
                matches[p * count + tag] = (byte) (matches(u, heads, back, whole[p]) ? 1 : 0);
            }
        }
    }

    private static boolean matches(int[] u, byte[] heads, ByteBuffer back, int[] probe) {
        int[] window = new int[SlotScan.SLOT_BYTES];
        int known = 0;
        for (int slot = 0; slot < heads.length / SlotScan.HEAD_BYTES; slot++) {
            int distance = 0;
            for (int j = 0; j < window.length && distance <= SlotScan.MAX_DISTANCE; j++) {
                if (j == known) {
                    window[known++] = topByte(u, probe, (window.length - 1 - j) * SlotScan.SPACING);
                }
                byte given = j < SlotScan.HEAD_BYTES
                        ? heads[slot * SlotScan.HEAD_BYTES + j]
                        : back.get(slot * SlotScan.BACK_BYTES + j - SlotScan.HEAD_BYTES);
                byte difference = (byte) (given - window[j]);
                distance += difference * difference;
            }
            if (distance <= SlotScan.MAX_DISTANCE) {
                return true;
            }
        }
        return false;
    }

    private static int topByte(int[] u, int[] probe, int offset) {
        int sum = 1 << 23;
        for (int i = 0; i < u.length; i++) {
            sum += u[i] * probe[offset + i];
        }
        return sum >> 24;
    }
}
