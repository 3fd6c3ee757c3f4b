package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.complex.Complex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.Kernel;

/** Every form that this CPU has, against long integers. */
class RingsTest {
    private static final int SLOT_BYTES = 16;

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({
        "2,5",
        "4,17",
        "16,97",
        "32,193",
        "32,1073479681",
        "64,12289",
        "128,1073479681",
        "512,16760833",
        "1024,18433",
        "1024,8380417",
        "1024,134215681",
        "1024,1073479681",
        "2048,16760833"
    })
    void nttProductsAreExact(int n, int q) {
        for (long[] a : operands(n, q)) {
            long[] b = a[0] == q - 1 ? a : random.longs(n, 0, q).toArray();
            long[] expected = exactProduct(a, b, q);
            int[] reference = new NttRing(n, q, Kernel.JAVA).forwardNew(narrow(a));
            for (Kernel form : Kernel.available()) {
                NttRing ring = new NttRing(n, q, form);
                int[] values = ring.forwardNew(narrow(a));

                assertThat(values).as("%s", form).isEqualTo(reference);
                assertThat(ring.productOfValuesNew(values, ring.forwardNew(narrow(b))))
                        .as("%s", form)
                        .isEqualTo(narrow(expected));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"2,5", "16,1125899906826241", "32,193", "32,1125899906826241", "256,8380417", "2048,1125899906826241"})
    void wideNttProductsAreExact(int n, long q) {
        for (long[] a : operands(n, q)) {
            long[] b = a[0] == q - 1 ? a : random.longs(n, 0, q).toArray();
            long[] expected = exactProduct(a, b, q);
            for (Kernel form : Kernel.available()) {
                WideNttRing ring = new WideNttRing(n, q, form);
                long[] x = a.clone();
                long[] y = b.clone();
                ring.forward(x);
                ring.forward(y);
                ring.multiplyValues(x, x, y);
                ring.inverse(x);

                assertThat(x).as("%s", form).isEqualTo(expected);
            }
        }
    }

    /** Extreme coefficients give ordinary values, so the inverse and the product need extremes of their own. */
    @Test
    void extremeTransformedValuesStayInRange() {
        int n = 256;
        int q = 1073479681;
        long wideQ = 1125899906826241L;
        for (Kernel form : Kernel.available()) {
            NttRing ring = new NttRing(n, q, form);
            for (long[] values : operands(n, q)) {
                int[] x = narrow(values);
                ring.inverse(x);
                ring.forward(x);
                ring.multiplyValues(x, x, x);
                assertThat(x).as("%s", form).isEqualTo(narrow(squares(values, q)));
            }
            WideNttRing wide = new WideNttRing(n, wideQ, form);
            for (long[] values : operands(n, wideQ)) {
                long[] x = values.clone();
                wide.inverse(x);
                wide.forward(x);
                wide.multiplyValues(x, x, x);
                assertThat(x).as("%s", form).isEqualTo(squares(values, wideQ));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 16, 32, 64, 512, 2048})
    void fftProductsRoundToTheExactOnes(int n) {
        long unwrapped = 1L << 50;
        for (long[] a : operands(n, 1 << 17)) {
            long[] b = a[0] > 0 ? a : random.longs(n, 0, 1 << 17).toArray();
            long[] expected = exactProduct(a, b, unwrapped);
            for (Kernel form : Kernel.available()) {
                FftRing ring = new FftRing(n, form);
                double[] x = Arrays.stream(a).asDoubleStream().toArray();
                double[] y = Arrays.stream(b).asDoubleStream().toArray();
                ring.forward(x);
                ring.forward(y);
                ring.multiplyValues(x, x, y);
                ring.inverse(x);

                assertThat(Arrays.stream(x)
                                .mapToLong(value -> Math.floorMod(Math.round(value), unwrapped))
                                .toArray())
                        .as("%s", form)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void fftValuesAreThePolynomialAtTheRoots() {
        int n = 64;
        double[] a = random.doubles(n).toArray();
        for (Kernel form : Kernel.available()) {
            double[] values = a.clone();
            new FftRing(n, form).forward(values);
            for (int j = 0; j < n / 2; j++) {
                double angle = Math.PI * (1 + 4 * (Integer.reverse(j) >>> 27)) / n;
                Complex sum = Complex.ZERO;
                for (int k = 0; k < n; k++) {
                    sum = sum.add(new Complex(0, angle * k).exp().multiply(a[k]));
                }
                assertThat(values[j]).isCloseTo(sum.getReal(), within(1e-11));
                assertThat(values[n / 2 + j]).isCloseTo(sum.getImaginary(), within(1e-11));
            }
        }
    }

    @Test
    void splitGivesTheEvenAndOddHalvesAndMergeUndoesIt() {
        int[] a = random.ints(32, -100, 100).toArray();
        double[] even = new double[16];
        double[] odd = new double[16];
        double[] merged = new double[32];
        StrictFft.split(StrictFft.forwardNew(a), even, odd);
        StrictFft.merge(merged, even, odd);

        int[] odds = IntStream.range(0, 16).map(i -> a[2 * i + 1]).toArray();
        assertThat(odd).containsExactly(StrictFft.forwardNew(odds), within(1e-10));
        assertThat(merged).containsExactly(StrictFft.forwardNew(a), within(1e-10));
    }

    @Test
    void invertsValuesAndCentresResidues() {
        NttRing ring = new NttRing(4, 17);

        assertThat(ring.invertValuesNew(new int[] {0, 1, 2, 16})).containsExactly(0, 1, 9, 16);
        assertThat(IntStream.of(-16, -9, -8, 0, 8, 9, 16).map(ring::centre)).containsExactly(1, 8, -8, 0, 8, -8, -1);
    }

    @Test
    void refusesWhatTheKernelsCannotTake() {
        NttRing ring = new NttRing(32, 193);
        assertThatIllegalArgumentException().isThrownBy(() -> ring.forward(new int[31]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ring.multiplyValues(new int[32], new int[32], new int[8]));
        assertThatIllegalArgumentException().isThrownBy(() -> new FftRing(32, Kernel.active()).inverse(new double[64]));
        assertThatIllegalArgumentException().isThrownBy(() -> new NttRing(24, 97));
        assertThatIllegalArgumentException().isThrownBy(() -> new NttRing(32, 65));
        assertThatIllegalArgumentException().isThrownBy(() -> new NttRing(32, 97));
        assertThatIllegalArgumentException().isThrownBy(() -> new NttRing(32, 2013265921));
    }

    private List<long[]> operands(int n, long q) {
        return List.of(
                random.longs(n, 0, q).toArray(),
                new long[n],
                LongStream.range(0, n).map(i -> q - 1).toArray(),
                LongStream.range(0, n).map(i -> i % 2 * (q - 1)).toArray(),
                LongStream.range(0, n).map(i -> q / 2 + random.nextInt(2)).toArray(),
                LongStream.range(0, n).map(i -> i == n - 1 ? 1 : 0).toArray());
    }

    /** By Kronecker's substitution: with the coefficients far enough apart, one long product holds every sum. */
    private static long[] exactProduct(long[] a, long[] b, long q) {
        int n = a.length;
        byte[] sums = spaced(a)
                .multiply(spaced(b))
                .setBit(2 * n * SLOT_BYTES * Byte.SIZE)
                .toByteArray();
        IntFunction<BigInteger> sum = i -> new BigInteger(1, sums, sums.length - (i + 1) * SLOT_BYTES, SLOT_BYTES);
        return IntStream.range(0, n)
                .mapToLong(i -> sum.apply(i)
                        .subtract(sum.apply(n + i))
                        .mod(BigInteger.valueOf(q))
                        .longValueExact())
                .toArray();
    }

    private static BigInteger spaced(long[] coefficients) {
        ByteBuffer bytes = ByteBuffer.allocate(coefficients.length * SLOT_BYTES);
        for (int i = 0; i < coefficients.length; i++) {
            bytes.putLong(bytes.capacity() - i * SLOT_BYTES - Long.BYTES, coefficients[i]);
        }
        return new BigInteger(1, bytes.array());
    }

    private static long[] squares(long[] values, long q) {
        return Arrays.stream(values)
                .map(value -> exactProduct(new long[] {value}, new long[] {value}, q)[0])
                .toArray();
    }

    private static int[] narrow(long[] values) {
        return Arrays.stream(values).mapToInt(Math::toIntExact).toArray();
    }
}
