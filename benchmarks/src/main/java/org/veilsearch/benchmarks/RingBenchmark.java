package org.veilsearch.benchmarks;

import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.FftRing;
import org.veilsearch.core.internal.ring.NttRing;
import org.veilsearch.core.internal.ring.WideNttRing;

/** A whole product of two polynomials: two forward transforms, the products of the values, and an inverse transform. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class RingBenchmark {
    public static final int DEGREE = 1024;

    private static final int MODULUS = 8380417;
    private static final long WIDE_MODULUS = (1L << 50) - (1L << 14) + 1;

    @Param({"PORTABLE", "JAVA"})
    public Kernel form;

    private final int[] a = new Random(1).ints(DEGREE, 0, MODULUS).toArray();
    private final int[] b = new Random(2).ints(DEGREE, 0, MODULUS).toArray();
    private final long[] wideA = new Random(1).longs(DEGREE, 0, WIDE_MODULUS).toArray();
    private final long[] wideB = new Random(2).longs(DEGREE, 0, WIDE_MODULUS).toArray();
    private final double[] realA = reals(1);
    private final double[] realB = reals(2);
    private final int[][] work = new int[2][DEGREE];
    private final long[][] wideWork = new long[2][DEGREE];
    private final double[][] realWork = new double[2][DEGREE];
    private NttRing ntt;
    private WideNttRing wideNtt;
    private FftRing fft;

    @Setup
    public void makeRings() {
        ntt = new NttRing(DEGREE, MODULUS, form);
        wideNtt = new WideNttRing(DEGREE, WIDE_MODULUS, form);
        fft = new FftRing(DEGREE, form);
    }

    @Benchmark
    public int[] ntt() {
        System.arraycopy(a, 0, work[0], 0, DEGREE);
        System.arraycopy(b, 0, work[1], 0, DEGREE);
        ntt.forward(work[0]);
        ntt.forward(work[1]);
        ntt.multiplyValues(work[0], work[0], work[1]);
        ntt.inverse(work[0]);
        return work[0];
    }

    @Benchmark
    public long[] wideNtt() {
        System.arraycopy(wideA, 0, wideWork[0], 0, DEGREE);
        System.arraycopy(wideB, 0, wideWork[1], 0, DEGREE);
        wideNtt.forward(wideWork[0]);
        wideNtt.forward(wideWork[1]);
        wideNtt.multiplyValues(wideWork[0], wideWork[0], wideWork[1]);
        wideNtt.inverse(wideWork[0]);
        return wideWork[0];
    }

    @Benchmark
    public double[] fft() {
        System.arraycopy(realA, 0, realWork[0], 0, DEGREE);
        System.arraycopy(realB, 0, realWork[1], 0, DEGREE);
        fft.forward(realWork[0]);
        fft.forward(realWork[1]);
        fft.multiplyValues(realWork[0], realWork[0], realWork[1]);
        fft.inverse(realWork[0]);
        return realWork[0];
    }

    static double[] reals(int seed) {
        return new Random(seed).ints(DEGREE, -1000, 1000).asDoubleStream().toArray();
    }
}
