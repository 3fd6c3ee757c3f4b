package org.veilsearch.benchmarks.report;

import java.util.List;
import java.util.Map;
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

    @Override
    public void write(Results results, Page page) {
        page.text("""
                ## Ring arithmetic

                Each time is a whole product of two polynomials of degree %s: three transforms, the products between them, and
                the calls through JNI. Commons Math transforms at half the length, as we do, and takes %s.
                """, RingBenchmark.DEGREE, Cells.time(results.get("CommonsMath.fft")));
        page.table("Transform", "Form", "Time", "Our plain Java over it", "Commons Math's FFT over it");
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
