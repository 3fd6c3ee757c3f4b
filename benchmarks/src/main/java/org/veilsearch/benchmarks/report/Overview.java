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

    static void writeOpening(Results results, List<Section> sections, Page page) {
        page.text("""
                # Performance

                This page times our cryptographic schemes on their own, beside other schemes and libraries that do the same
                job, which we call **peers**. [End-to-end performance](end-to-end.md) measures the whole product instead.
                The table sets each of our times against the fastest peer's, and each size against the smallest peer's.
                **Bold** marks where we lose.
                """);
        if (results.depth() != Depth.FULL) {
            page.text(
                    results.depth() == Depth.QUICK
                            ? "This was a quick run. It leaves out some sizes, and its short warm-up flatters native code."
                            : "**This was a smoke run, whose figures mean nothing.**");
        }
        page.table("Topic", "Cost", "Ours", "Best peer", "The peer's", "Ours is");
        for (Section section : sections) {
            String topic = Page.link("", section.heading());
            for (Standing row : section.standings(results)) {
                page.row(topic, row.cost(), row.ours(), row.peer(), row.theirs(), row.outcome());
                topic = "";
            }
        }
        writeKey(results, page);
    }

    private static void writeKey(Results results, Page page) {
        page.text(
                """
                ## How to read this page

                `benchmarks/run report %s` wrote this page from one run of %s minutes, so edit that program and not the page.
                The machine had %s cores (%s) and %s of memory, and ran %s and Java %s. Our arithmetic used
                [its `%s` kernels](platforms.md#kernel-forms). [Benchmarks](benchmarks.md) has the method.

                - A time is a mean on one core. [The results](%s/results.json) have the error of each.
                - A ratio is the peer's time divided by ours, so we win above 1 and lose below it. The number after ± is half
                  the width of its 95% confidence interval.
                - † marks a figure that is computed from measured ones.
                - "The paper" is [the publication](papers.md) that a scheme of ours follows. Its times are from its authors'
                  machine, so only its ratios can be compared with ours.
                - Security in bits is the base-2 logarithm of the best known attack's estimated cost. **Core-SVP** is a cautious
                  way to estimate that for schemes on lattices. **Post-quantum** means that no attack by a quantum computer is
                  known to break the scheme.
                - Some peers need a **pairing**, a costly operation on an elliptic curve, which a library called a **provider**
                  computes. This machine had %s. Each peer stands here on its fastest provider, as in "BCO on blst", and
                  [the slower providers](%s) have a page of their own.
                """,
                results.depth().word(),
                results.note("minutes"),
                results.note("cores"),
                results.note("processor"),
                results.note("memory"),
                results.note("system"),
                results.note("java"),
                results.note("kernels"),
                Page.FOLDER,
                results.note("providers").replaceFirst(", ([^,]*)$", " and $1"),
                Page.PROVIDERS_FILE);
    }

    static void writeGoals(Results results, List<Section> sections, Page page) {
        List<Section.Target> targets = sections.stream()
                .flatMap(section -> section.targets(results).stream())
                .toList();
        if (targets.isEmpty()) {
            return;
        }
        page.text("""
                ## Goals

                The project set itself a least ratio for these operations. A goal names its own peer, which is not always the
                fastest one.
                """);
        page.table("Operation", "Against", "Our ratio", "The paper's ratio", "Goal", "Outcome");
        targets.forEach(target -> page.row(
                target.ours(),
                target.peer(),
                Cells.ratio(target.ourTime(), target.peerTime()),
                target.paper(),
                Cells.count(target.least()),
                target.verdict()));
    }

    static void writeCoverage(Page page) {
        page.text("""
                ## The papers' tables and figures

                For a reader of the five papers, this table says where each of their results is repeated, or why it is not.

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
                | | Table 5, HVE against SHVE | [Measured](#hidden-vector-encryption) on blst, and computed from a narrower vector on any other provider |
                | | Table 6, SHVE by width | [Measured](#hidden-vector-encryption) |
                | | Table 7, OXT against HXT | Analysis; whole searches, set-up, storage and traffic are [measured](#conjunctive-search) in its place |
                | | Section 7 | Left out: we have only section 6 of that paper |
                | Ranked search | Table II, unit costs | [Measured](#ranked-search), with [Paillier](#paillier) apart |
                | | Table III, parameters | Followed, with 20 keywords alone and one core in place of 128 |
                | | Figures 6 to 8, building, updating and sending | [Measured](#ranked-search) at each back end's own M; computed at the others |
                | | Figures 9 to 12, queries by M, N, k and terms | Ring-LWE is [measured](#ranked-search) at its own M; the rest is computed, as in the paper |
                | | Figure 13, metadata records | [Counted](#ranked-search) |
                | FINAL | Parameters | Followed, in two of our four sets |
                | | Results: time and key sizes | [Measured](#fhe). [The FHE page](fhe.md#parameter-sets) has our key sizes, and [TFHE-rs](fhe.md#speed) stands in for TFHE |
                | | Results: products and FFTs; NGS against GSW | Left out: they are operation counts |
                """);
    }
}
