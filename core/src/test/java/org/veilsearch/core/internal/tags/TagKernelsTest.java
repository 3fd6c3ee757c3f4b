package org.veilsearch.core.internal.tags;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.veilsearch.core.Kernel;

/** Every form, Java's among them, against arithmetic that is written out here. */
class TagKernelsTest {
    private static final int N = PointFold.DEGREE;
    private static final long Q = PointFold.MODULUS;

    private final Random random = new Random(38);

    static List<Kernel> forms() {
        return Kernel.available();
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aFoldIsTheSumsOfProducts(Kernel form) {
        for (int round = 0; round < 12; round++) {
            long least = round < 3 ? Q - 1 - round : 0;
            long[] factors = random.longs(N, least, Q).toArray();
            long[] values = random.longs(N, least, Q).toArray();
            int runs = 16 << round % 3;
            long[] expected = new long[runs];
            for (int i = 0; i < N; i++) {
                BigInteger product = BigInteger.valueOf(factors[i]).multiply(BigInteger.valueOf(values[i]));
                expected[i / (N / runs)] += product.mod(BigInteger.valueOf(Q)).longValue();
                expected[i / (N / runs)] %= Q;
            }

            assertThat(new PointFold(factors, runs, form).sums(streamOf(values)))
                    .hasValue(expected);
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aFoldReducesASumOfExactlyTheModulus(Kernel form) {
        long[] factors = new long[N];
        long[] values = new long[N];
        Arrays.fill(factors, 1);
        values[0] = Q - 1;
        values[1] = 1;
        values[128] = Q - 1;

        assertThat(new PointFold(factors, 16, form).sums(streamOf(values)).orElseThrow())
                .startsWith(0, Q - 1, 0);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aFoldNoticesAValueToSkipInEveryLane(Kernel form) {
        PointFold fold = new PointFold(new long[N], 16, form);
        for (int at : new int[] {0, 1, 2, 3, 4, 5, 6, 7, 1000, N - 1}) {
            long[] values = new long[N];
            values[at] = Q - 1;
            assertThat(fold.sums(streamOf(values))).isPresent();
            values[at] = Q;
            assertThat(fold.sums(streamOf(values))).isEmpty();
        }
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aScanTakesADistanceOf640AndNoMore(Kernel form) {
        // Their squares sum to 640, 640, 640, 641, 641, 676, 16,384 and 65,536.
        int[][] offsets = {
            {24, -8},
            {-16, 16, 8, -8},
            {8, 8, -8, 8, -8, 8, 8, 8, -8, 8},
            {25, 4},
            {24, -8, 1},
            {-26},
            {-128},
            {-128, -128, -128, -128}
        };
        List<int[]> probes = Stream.generate(
                        () -> random.ints(N, -1 << 23, 1 << 23).toArray())
                .limit(3)
                .toList();
        List<BitSet> expected =
                Stream.generate(BitSet::new).limit(probes.size()).toList();
        int count = offsets.length * SlotScan.SLOT_BYTES;
        ByteBuffer tags = ByteBuffer.allocateDirect(count * 20_000);
        IntBuffer places = IntBuffer.allocate(count * SlotScan.PLACE_INTS);
        int wrapped = 0;
        for (int tag = 0; tag < count; tag++) {
            int[] u = random.ints(N).toArray();
            int slotCount = 64 << tag % 6;
            byte[] slots = new byte[slotCount * SlotScan.SLOT_BYTES];
            random.nextBytes(slots);
            int[] window = window(u, probes.get(tag % 3));
            int[] offset = Arrays.copyOf(offsets[tag % offsets.length], window.length);
            int slot = tag % 5 == 0 ? slotCount - 1 : 1 + random.nextInt(slotCount - 1);
            for (int j = 0; j < window.length; j++) {
                int moved = window[j] + offset[(j + tag / offsets.length) % window.length];
                wrapped += moved >> Byte.SIZE == 0 ? 0 : 1;
                slots[slot * window.length + j] = (byte) moved;
                // A slot before it that is right in all but its last byte must not end the search.
                slots[(slot - 1) * window.length + j] = (byte) (window[j] + (j == window.length - 1 ? 26 : 0));
            }
            expected.get(tag % 3).set(tag, Arrays.stream(offset).map(x -> x * x).sum() <= 640);
            places.put(tags.position())
                    .put(tags.put(SlotScan.front(u, slots)).position())
                    .put(slotCount);
            tags.put(SlotScan.back(slots));
        }

        assertThat(wrapped).isGreaterThan(20);
        assertThat(expected.stream().mapToInt(BitSet::cardinality).sum()).isEqualTo(3 * SlotScan.SLOT_BYTES);
        assertThat(new SlotScan(probes, form).scan(tags.slice(0, tags.position()), places.array()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @MethodSource("forms")
    void aScanReadsNothingOutsideItsBuffer(Kernel form) {
        SlotScan scan = new SlotScan(List.of(new int[N]), form);
        ByteBuffer tags = ByteBuffer.allocateDirect(SlotScan.frontBytes(64));

        for (int[] place : new int[][] {{1, 0, 64}, {-1, 0, 64}, {0, tags.limit() - 767, 64}, {0, 0, 128}}) {
            assertThatThrownBy(() -> scan.scan(tags, place)).isInstanceOf(IndexOutOfBoundsException.class);
        }
        assertThatThrownBy(() -> scan.scan(tags, new int[] {0, 0, 63})).isInstanceOf(IllegalArgumentException.class);
    }

    private static int[] window(int[] u, int[] t) {
        int[] window = new int[SlotScan.SLOT_BYTES];
        for (int j = 0; j < window.length; j++) {
            int sum = 0;
            for (int i = 0; i < N; i++) {
                sum += u[i] * t[Math.floorMod(128 * j - i, N)] * (i > 128 * j ? -1 : 1);
            }
            window[j] = (sum + (1 << 23)) >>> 24;
        }
        return window;
    }

    /** With junk in the two spare bits of each value, and after the last. */
    private byte[] streamOf(long[] values) {
        byte[] stream = new byte[N * PointFold.VALUE_BYTES + PointFold.SPARE_BYTES];
        random.nextBytes(stream);
        for (int i = 0; i < N; i++) {
            long value = values[i] | (long) random.nextInt(4) << PointFold.BITS;
            for (int at = 0; at < PointFold.VALUE_BYTES; at++) {
                stream[i * PointFold.VALUE_BYTES + at] = (byte) (value >>> (8 * at));
            }
        }
        return stream;
    }
}
