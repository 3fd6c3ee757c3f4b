package org.veilsearch.benchmarks.conjunctive;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.Kernel;

/**
 * The curve beside OpenSSL's, and HXT beside release 1's, on one core. Every side is a process of its own, and they take
 * turns, so that a drift of the machine touches both sides of each ratio.
 *
 * <p>The arguments are the harness on OpenSSL and, if one is at hand, the folder of release 1's jars. Without that the
 * baseline is the form {@code java}, which has release 1's arithmetic on the curve.
 */
public final class HxtComparison {
    private static final int TURNS = 7;

    private HxtComparison() {}

    public static void main(String[] arguments) throws IOException {
        List<Side> forms = new ArrayList<>();
        for (Kernel form : Kernel.available()) {
            if (form != Kernel.JAVA) {
                forms.add(worker(form.toString(), form, ""));
            }
        }
        Side openssl = new Side("OpenSSL", new ProcessBuilder(arguments[0]).start());
        Side baseline = arguments.length > 1
                ? worker("release 1", Kernel.JAVA, arguments[1] + "/*" + File.pathSeparator, "release-1")
                : worker("java", Kernel.JAVA, "");
        System.out.printf("Medians of %d turns; a ratio is taken within each turn%n", TURNS);
        try {
            compare("a power", openssl, "fixed", forms, "fixed");
            compare("a power", openssl, "variable", forms, "variable");
            compare("a pair", baseline, "build", forms, "build", "build-default");
            compare("a candidate", baseline, "paper", forms, "paper", "checked");
        } finally {
            Stream.concat(forms.stream(), Stream.of(openssl, baseline)).forEach(side -> side.process.destroy());
        }
    }

    private static void compare(String unit, Side peer, String peerTask, List<Side> forms, String... tasks)
            throws IOException {
        double[] peerTimes = new double[TURNS];
        Map<String, double[]> times = new LinkedHashMap<>();
        for (int turn = -1; turn < TURNS; turn++) {
            int slot = Math.max(0, turn);
            peerTimes[slot] = peer.micros(peerTask);
            for (String task : tasks) {
                for (Side form : forms) {
                    times.computeIfAbsent(task + ", " + form.name, unused -> new double[TURNS])[slot] =
                            form.micros(task);
                }
            }
        }
        System.out.printf(Locale.ROOT, "%n%-26s %7.2f us %s%n", peerTask + ", " + peer.name, median(peerTimes), unit);
        times.forEach((name, own) -> {
            double[] ratios = IntStream.range(0, TURNS)
                    .mapToDouble(turn -> peerTimes[turn] / own[turn])
                    .sorted()
                    .toArray();
            System.out.printf(
                    Locale.ROOT,
                    "%-26s %7.2f us, %.1f times as fast, from %.1f to %.1f%n",
                    name,
                    median(own),
                    median(ratios),
                    ratios[0],
                    ratios[TURNS - 1]);
        });
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    private static Side worker(String name, Kernel form, String firstOnClassPath, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:+UseSerialGC",
                "-Xmn64m",
                "-Djava.util.concurrent.ForkJoinPool.common.parallelism=0",
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                firstOnClassPath + System.getProperty("java.class.path"),
                HxtWorker.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        process.environment().put("VEILSEARCH_KERNEL", form.toString());
        return new Side(name, process.start());
    }

    private record Side(String name, Process process) {
        double micros(String task) throws IOException {
            process.outputWriter(StandardCharsets.UTF_8)
                    .append(task)
                    .append('\n')
                    .flush();
            String nanos = process.inputReader(StandardCharsets.UTF_8).readLine();
            if (nanos == null) {
                throw new IOException(name + " ended during the task " + task);
            }
            return Double.parseDouble(nanos) / 1000;
        }
    }
}
