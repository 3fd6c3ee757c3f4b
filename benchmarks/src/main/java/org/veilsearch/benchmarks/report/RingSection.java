package org.veilsearch.benchmarks.report;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.veilsearch.benchmarks.CommonsMathBenchmark;
import org.veilsearch.benchmarks.RingBenchmark;
import org.veilsearch.core.Kernel;

/** Each form of the kernels against our plain Java, and against Commons Math. */
final class RingSection implements Section {
    private static final Map<String, String> TITLES =
            new TreeMap<>(Map.of("fft", "FFT", "ntt", "NTT, 23 bits", "wideNtt", "NTT, 50 bits"));

    @Override
    public String name() {
        return "ring";
    }

    @Override
    public String heading() {
        return "Ring arithmetic";
    }

    @Override
    public void measure(Results results) {
        for (Kernel form : Kernel.available()) {
            Timing timing = new Timing(results, RingBenchmark.class, ".*").with("form", form);
            (form == Kernel.JAVA || form == Kernel.available().get(0) ? timing.thrice() : timing).run();
        }
        new Timing(results, CommonsMathBenchmark.class, "fft").run();
    }

    /** The goal is set for AVX-512 alone. */
    @Override
    public List<Target> targets(Results results) {
        return TITLES.entrySet().stream()
                .filter(kind -> results.values("form", "Ring.fft").contains("AVX512"))
                .map(kind -> new Target(
                        kind.getValue() + ", AVX-512",
                        "Our plain Java",
                        time(results, kind.getKey(), "AVX512"),
                        time(results, kind.getKey(), "JAVA"),
                        4,
                        Cells.NONE))
                .toList();
    }

    /** Our fastest product and our slowest, since the form depends on the machine. */
    @Override
    public List<Standing> standings(Results results) {
        Amount peer = results.get("CommonsMath.fft");
        NavigableMap<Double, Standing> byTime = new TreeMap<>();
        TITLES.forEach((method, title) -> results.values("form", "Ring." + method)
                .forEach(form -> {
                    Amount ours = time(results, method, form);
                    String cost = "Product of polynomials: " + title + ", `" + Kernel.valueOf(form) + "`";
                    byTime.putIfAbsent(ours.value(), Standing.ofTime(cost, ours, "Commons Math's FFT", peer));
                }));
        return List.of(byTime.firstEntry().getValue(), byTime.lastEntry().getValue());
    }

    @Override
    public void write(Results results, Page page) {
        page.text("""
                Our schemes on lattices spend most of their time multiplying polynomials. They do it with a floating-point Fourier
                transform (FFT), or with an exact one modulo a prime (NTT) of 23 or 50 bits. Each comes in several
                [forms](platforms.md#kernel-forms): three are native code for different processors, and `java` is the fallback.
                The opening table has the fastest and the slowest of them.

                Each time is one whole product of two polynomials of degree %s. That is three transforms, the products between
                them, and any calls to native code. The peer is the FFT of Apache Commons Math, which takes %s when it transforms at
                half the length, as we do. It has no exact transform, so our NTTs are set against its FFT too.
                """, RingBenchmark.DEGREE, Cells.time(results.get("CommonsMath.fft")));
        page.table("Transform", "Form", "Time", "Ratio against our `java` form", "Ratio against Commons Math");
        Chart chart = Chart.dots("A product of polynomials");
        TITLES.forEach((method, title) -> {
            for (String form : results.values("form", "Ring." + method)) {
                Amount ours = time(results, method, form);
                chart.add(title, Kernel.valueOf(form).toString(), ours);
                page.row(
                        title,
                        "`" + Kernel.valueOf(form) + "`",
                        Cells.time(ours),
                        form.equals("JAVA") ? Cells.NONE : Cells.ratio(ours, time(results, method, "JAVA")),
                        Cells.ratio(ours, results.get("CommonsMath.fft")));
            }
        });
        chart.add("FFT", "Commons Math", results.get("CommonsMath.fft"));
        page.chart("ring", chart);
    }

    private static Amount time(Results results, String method, String form) {
        return results.get("Ring." + method, "form=" + form);
    }
}
