package org.veilsearch.benchmarks;

import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.math3.transform.DftNormalization;
import org.apache.commons.math3.transform.FastFourierTransformer;
import org.apache.commons.math3.transform.TransformType;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The product of {@link RingBenchmark#fft} on Commons Math, folded like ours into transforms of half the length. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public class CommonsMathBenchmark {
    private static final int HALF = RingBenchmark.DEGREE / 2;

    private final double[] a = RingBenchmark.reals(1);
    private final double[] b = RingBenchmark.reals(2);
    private final double[] cosines = IntStream.range(0, HALF)
            .mapToDouble(i -> Math.cos(Math.PI * i / (2 * HALF)))
            .toArray();
    private final double[] sines = IntStream.range(0, HALF)
            .mapToDouble(i -> Math.sin(Math.PI * i / (2 * HALF)))
            .toArray();
    private final double[][] left = new double[2][HALF];
    private final double[][] right = new double[2][HALF];
    private final double[] product = new double[2 * HALF];

    @Benchmark
    public double[] fft() {
        forward(a, left);
        forward(b, right);
        for (int i = 0; i < HALF; i++) {
            double real = left[0][i] * right[0][i] - left[1][i] * right[1][i];
            left[1][i] = left[0][i] * right[1][i] + left[1][i] * right[0][i];
            left[0][i] = real;
        }
        FastFourierTransformer.transformInPlace(left, DftNormalization.STANDARD, TransformType.INVERSE);
        for (int i = 0; i < HALF; i++) {
            product[i] = left[0][i] * cosines[i] + left[1][i] * sines[i];
            product[HALF + i] = left[1][i] * cosines[i] - left[0][i] * sines[i];
        }
        return product;
    }

    private void forward(double[] coefficients, double[][] values) {
        for (int i = 0; i < HALF; i++) {
            values[0][i] = coefficients[i] * cosines[i] - coefficients[HALF + i] * sines[i];
            values[1][i] = coefficients[i] * sines[i] + coefficients[HALF + i] * cosines[i];
        }
        FastFourierTransformer.transformInPlace(values, DftNormalization.STANDARD, TransformType.FORWARD);
    }
}
