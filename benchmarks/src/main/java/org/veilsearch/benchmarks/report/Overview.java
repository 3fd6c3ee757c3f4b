package org.veilsearch.benchmarks.report;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.veilsearch.benchmarks.group.Pairings;
import org.veilsearch.core.Kernel;

/** The parts of the page that belong to no one section. */
final class Overview {
    private Overview() {}

    static void noteMachine(Results results) throws IOException {
        Path description = Path.of("/proc/cpuinfo");
        String processor = (Files.exists(description) ? Files.readAllLines(description) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.replaceFirst(".*?:\\s*", ""))
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        results.notes().put("processor", processor);
        results.notes().put("cores", String.valueOf(Runtime.getRuntime().availableProcessors()));
        results.notes().put("memory", Cells.bytes((double) memory));
        results.notes().put("system", System.getProperty("os.name"));
        results.notes().put("java", System.getProperty("java.version"));
        results.notes().put("kernels", Kernel.active().toString());
        results.notes()
                .put("providers", Pairings.available().stream().map(Peers::name).collect(Collectors.joining(", ")));
    }

    static void writeOpening(Results results, List<Section.Target> targets, Page page) {
        page.text(
                """
                # Performance

                The five papers' evaluations, measured again with our schemes beside their baselines.
                `benchmarks/run report %s` wrote this page from one run of %s minutes; change the report, not the page.
                [Benchmarks](benchmarks.md) has the method, and [End-to-end performance](end-to-end.md) the whole product.

                The machine: %s, %s cores, %s, %s, Java %s, the `%s` kernels.
                The providers of pairings: %s.

                - A time is a mean on one core. [The results](%s/results.json) have each one's error.
                - A ratio is the peer's time over ours, with its 95% confidence interval. **Bold** shows where we lose.
                - † marks a figure that is computed from measured ones.
                - A paper's figures are from its authors' machine, so only their ratios compare with ours.
                """,
                results.depth().word(),
                results.note("minutes"),
                results.note("processor"),
                results.note("cores"),
                results.note("memory"),
                results.note("system"),
                results.note("java"),
                results.note("kernels"),
                results.note("providers"),
                Page.FOLDER);
        if (results.depth() != Depth.FULL) {
            page.text(
                    results.depth() == Depth.QUICK
                            ? "This was a quick run. It leaves out some sizes, and its short warm-up flatters native code."
                            : "**This was a smoke run, whose figures mean nothing.**");
        }
        if (!targets.isEmpty()) {
            page.text("## Headlines");
            page.table("Ours", "Time", "Against", "Time", "Ratio", "The paper's", "Goal", "Outcome");
            targets.forEach(target -> page.row(
                    target.ours(),
                    Cells.time(target.ourTime()),
                    target.peer(),
                    Cells.time(target.peerTime()),
                    Cells.ratio(target.ourTime(), target.peerTime()),
                    target.paper(),
                    Cells.count(target.least()),
                    target.verdict()));
        }
    }

    static void writeCoverage(Page page) {
        page.text("""
                ## The papers' tables and figures

                | Paper | Item | Here |
                |---|---|---|
                | NTRU-PEKS | Table 1, times | [Measured](#keyword-search), on other curves: no provider has MNT or KSS |
                | | Table 2, operation counts | Left out: it is analysis |
                | | Table 3, sizes | [Measured](#keyword-search) |
                | | Figures 2 to 4, time by count | [Computed](#keyword-search): each is a straight line through a unit cost |
                | NTRUReEncrypt | Tables 1 and 3, asymptotic costs | Left out: they are analysis |
                | | Table 2, sizes | [Measured](#re-encryption); Aono's are computed from its dimensions |
                | | Table 4, times and hops | [Measured](#the-re-encryption-papers-sets) |
                | | Table 5 and Figure 2, PS times | [Measured](#the-re-encryption-papers-sets) |
                | | Table 6, PS sizes | [Computed](#the-re-encryption-papers-sets) from each set |
                | | Table 7 and Figure 1, peers | [Measured](#re-encryption) |
                | HXT | Table 3, notation; Table 4, operation counts | Left out: they are analysis |
                | | Table 5, HVE against SHVE | [Measured](#hidden-vector-encryption) on the fastest provider; computed on the others |
                | | Table 6, SHVE by width | [Measured](#hidden-vector-encryption) |
                | | Table 7, OXT against HXT | Analysis; whole searches, set-up, storage and traffic are [measured](#conjunctive-search) in its place |
                | | Section 7 | Left out: we have only section 6 of that paper |
                | Ranked search | Table II, unit costs | [Measured](#ranked-search), with [Paillier](#paillier) apart |
                | | Table III, parameters | Followed, with 20 keywords alone and one core in place of 128 |
                | | Figures 6 to 8, building, updating and sending | [Measured](#ranked-search) at each back end's own M; computed at the others |
                | | Figures 9 to 12, queries by M, N, k and terms | Ring-LWE is [measured](#ranked-search) at its own M; the rest is computed, as in the paper |
                | | Figure 13, metadata records | [Counted](#ranked-search) |
                | FINAL | Parameters | Followed, in two of our four sets |
                | | Results: time and key sizes | [Measured](#fhe), with both keys as one; [TFHE-rs](fhe.md#speed) stands in for TFHE |
                | | Results: products and FFTs; NGS against GSW | Left out: they are operation counts |
                """);
    }
}
