package org.veilsearch.benchmarks.report;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One call of JMH, which adds a figure such as {@code Peks.tag} for each method and choice of parameters. */
final class Timing {
    private static final String[] ONE_CORE = {
        "-XX:+UseSerialGC",
        "-Xmn64m",
        "-Xmx4g",
        "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
        "--enable-native-access=ALL-UNNAMED"
    };

    private final Results results;
    private final String title;
    private final ChainedOptionsBuilder options;
    private final Map<String, String[]> parameters = new HashMap<>();
    private int forks = 1;
    private int warmUps;
    private int iterations;

    /** The methods are given as {@code tag|test}. */
    Timing(Results results, Class<?> benchmark, String methods) {
        this.results = results;
        this.title = benchmark.getSimpleName() + " " + methods;
        this.warmUps = results.depth().pick(3, 2, 0);
        this.iterations = results.depth().pick(5, 3, 1);
        this.options = new OptionsBuilder().include("^" + Pattern.quote(benchmark.getName()) + "\\.(" + methods + ")$");
    }

    Timing with(String parameter, List<?> values) {
        parameters.put(
                parameter,
                values.stream()
                        .map(value -> value instanceof Enum<?> constant ? constant.name() : value.toString())
                        .toArray(String[]::new));
        return this;
    }

    Timing with(String parameter, Object value) {
        return with(parameter, List.of(value));
    }

    /** For a headline: a full run takes it in three JVMs, whose differences then enter its error. */
    Timing thrice() {
        forks = results.depth().pick(3, 1, 1);
        return this;
    }

    /** For much Java code, which the JIT needs longer for. */
    Timing longWarmUp() {
        warmUps *= 2;
        return this;
    }

    /** For short loops, which settle soon. */
    Timing brief() {
        warmUps = Math.min(warmUps, 2);
        iterations = Math.min(iterations, 4);
        return this;
    }

    /** For an operation that outlasts an iteration, and so warms up in its first call. */
    Timing slow() {
        warmUps = Math.min(warmUps, 1);
        iterations = Math.min(iterations, 3);
        return this;
    }

    void run() {
        Depth depth = results.depth();
        long start = System.nanoTime();
        parameters.forEach(options::param);
        options.mode(depth == Depth.SMOKE ? Mode.SingleShotTime : Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(depth == Depth.SMOKE ? 0 : forks)
                .jvmArgsAppend(ONE_CORE)
                .warmupIterations(warmUps)
                .warmupTime(TimeValue.milliseconds(depth.pick(450, 350, 1)))
                .measurementIterations(iterations)
                .measurementTime(TimeValue.milliseconds(depth.pick(250, 150, 1)))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        try {
            new Runner(options.build()).run().forEach(this::record);
        } catch (RunnerException e) {
            throw new IllegalStateException(title + " failed", e);
        }
        System.err.printf(Locale.ROOT, "%6.1f s  %s%n", (System.nanoTime() - start) / 1e9, title);
    }

    private void record(RunResult run) {
        BenchmarkParams chosen = run.getParams();
        results.add(
                chosen.getBenchmark().replaceAll(".*\\.(\\w+)Benchmark\\.", "$1."),
                Amount.meanOf(run.getBenchmarkResults().stream()
                        .flatMap(fork -> fork.getIterationResults().stream())
                        .mapToDouble(iteration -> iteration.getPrimaryResult().getScore())
                        .toArray()),
                chosen.getParamsKeys().stream()
                        .map(key -> key + "=" + chosen.getParam(key))
                        .toArray(String[]::new));
    }
}
