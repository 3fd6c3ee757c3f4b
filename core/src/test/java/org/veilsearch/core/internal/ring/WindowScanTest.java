package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.Kernel;

class WindowScanTest {
    private static final int MASK = (1 << 24) - 1;

    private final Random random = new Random(2);

    @ParameterizedTest
    @CsvSource({"128,32767", "512,100", "1024,32767", "1024,32768", "1024,524287", "2048,32767"})
    void everyFormAgreesWithSchoolbookArithmetic(int n, int limit) {
        List<int[]> probes = List.of(
                random.ints(n, -limit, limit + 1).toArray(),
                IntStream.range(0, n).map(i -> limit).toArray(),
                IntStream.range(0, n).map(i -> -limit).toArray());
        List<Row> rows = new ArrayList<>();
        for (int[] t : probes) {
            rows.add(Row.matching(IntStream.range(0, n).map(i -> MASK).toArray(), t));
            // One row for each coefficient, which alone decides it: so no form may skip one.
            for (int i = 0; i < WindowScan.CHECKS; i++) {
                Row row = Row.matching(random.ints(n, 0, MASK + 1).toArray(), t);
                rows.add(row.shifted(i, 8));
                rows.add(row.shifted(i, random.nextBoolean() ? 4 : -3));
            }
        }
        List<BitSet> expected = probes.stream().map(t -> schoolbook(rows, t)).toList();
        assertThat(expected).allSatisfy(found -> assertThat(found.cardinality()).isBetween(100, 140));

        for (Kernel form : Kernel.available()) {
            assertThat(new WindowScan(n, probes, form).scan(buffer(rows)))
                    .as("%s", form)
                    .isEqualTo(expected);
        }
    }

    @Test
    void theWindowEndsExactlyAtAQuarter() {
        int[] one = new int[128];
        one[0] = 1;
        List<Row> rows = IntStream.of(1 << 22, (1 << 22) + 1, 3 << 22, (3 << 22) + 1)
                .mapToObj(
                        value -> new Row(IntStream.range(0, 128).map(i -> value).toArray(), new int[128]))
                .toList();
        for (Kernel form : Kernel.available()) {
            assertThat(new WindowScan(128, List.of(one), form).scan(buffer(rows)).get(0).stream())
                    .containsExactly(0, 3);
        }
    }

    @Test
    void numbersRowsAcrossCalls() {
        int[] t = random.ints(128, -9000, 9000).toArray();
        List<Row> rows = new ArrayList<>();
        for (int r = 0; r < 9000; r++) {
            Row row = Row.matching(random.ints(128, 0, MASK).toArray(), t);
            rows.add(r % 4097 == 0 ? row : row.shifted(r % 128, 8));
        }

        assertThat(new WindowScan(128, List.of(t), Kernel.active()).scan(buffer(rows)).get(0).stream())
                .containsExactly(0, 4097, 8194);
    }

    @Test
    void refusesBuffersThatAKernelCouldOverrun() {
        WindowScan scan = new WindowScan(128, List.of(new int[128]), Kernel.active());
        assertThatIllegalArgumentException().isThrownBy(() -> scan.scan(ByteBuffer.allocate(WindowScan.rowBytes(128))));
        assertThatIllegalArgumentException().isThrownBy(() -> scan.scan(ByteBuffer.allocateDirect(100)));
        assertThatIllegalArgumentException().isThrownBy(() -> new WindowScan(256, List.of(new int[128]), Kernel.JAVA));
    }

    private static BitSet schoolbook(List<Row> rows, int[] t) {
        BitSet found = new BitSet();
        for (int r = 0; r < rows.size(); r++) {
            Row row = rows.get(r);
            found.set(r, IntStream.range(0, WindowScan.CHECKS).allMatch(i -> {
                int distance = ((row.targets[i] << 20) - coefficient(row.values, t, i)) << 8 >> 8;
                return distance >= -(1 << 22) && distance < 1 << 22;
            }));
        }
        return found;
    }

    private static int coefficient(int[] a, int[] t, int i) {
        long sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += j <= i ? (long) a[j] * t[i - j] : -(long) a[j] * t[a.length + i - j];
        }
        return (int) sum & MASK;
    }

    private static ByteBuffer buffer(List<Row> rows) {
        // One byte in, so that no form can rely on alignment.
        ByteBuffer buffer = WindowScan.allocate(1 + rows.size() * WindowScan.rowBytes(rows.get(0).values.length));
        buffer.position(1);
        rows.forEach(row -> buffer.put(WindowScan.row(row.values, row.targets)));
        return buffer.position(1);
    }

    private record Row(int[] values, int[] targets) {
        static Row matching(int[] values, int[] t) {
            return new Row(
                    values,
                    IntStream.range(0, WindowScan.CHECKS)
                            .map(i -> coefficient(values, t, i) >> 20)
                            .toArray());
        }

        Row shifted(int coefficient, int steps) {
            int[] moved = targets.clone();
            moved[coefficient] = (moved[coefficient] + steps) & 15;
            return new Row(values, moved);
        }
    }
}
