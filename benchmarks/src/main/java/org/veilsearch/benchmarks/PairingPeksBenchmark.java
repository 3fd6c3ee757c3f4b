package org.veilsearch.benchmarks;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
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
import org.veilsearch.benchmarks.baseline.KeywordScheme;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.benchmarks.group.Pairings;

/** Keyword search on pairings. Tags are neither encoded nor decoded, and a test's trapdoor is prepared beforehand. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init")
public class PairingPeksBenchmark {
    @Param({"bco", "zhang-imai"})
    public String scheme;

    @Param({"blst", "bc"})
    public String provider;

    private final Keywords keywords = new Keywords();
    private KeywordScheme<?, ?> keys;
    private BooleanSupplier test;

    @Setup
    public void makeKeys() {
        keys = KeywordScheme.named(scheme, Pairings.named(provider));
        test = testOfAnotherKeyword(keys);
    }

    @Benchmark
    public Object tag() {
        return keys.tag(keywords.next());
    }

    @Benchmark
    public Object trapdoor() {
        return keys.trapdoor(keywords.next());
    }

    @Benchmark
    public boolean test() {
        return test.getAsBoolean();
    }

    private <T, D> BooleanSupplier testOfAnotherKeyword(KeywordScheme<T, D> typed) {
        byte[] wanted = keywords.next();
        Predicate<T> tester = typed.tester(typed.trapdoor(wanted));
        T other = typed.tag(keywords.next());
        Check.that(tester.test(typed.tag(wanted)) && !tester.test(other), "a trapdoor finds its keyword alone");
        return () -> tester.test(other);
    }
}
