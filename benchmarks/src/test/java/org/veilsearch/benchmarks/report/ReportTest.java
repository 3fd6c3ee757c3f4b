package org.veilsearch.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    @TempDir
    Path root;

    @Test
    void intervalsFollowStudentAndAddInQuadrature() {
        Amount mean = Amount.meanOf(9, 10, 11);
        assertThat(mean.value()).isEqualTo(10);
        assertThat(mean.error()).isCloseTo(4.303 / Math.sqrt(3), within(1e-3));
        Amount ratio = new Amount(200, 6).over(new Amount(10, 0.4));
        assertThat(ratio.value()).isCloseTo(20, within(1e-9));
        assertThat(ratio.error()).isCloseTo(1, within(1e-9));
    }

    @Test
    void numbersHaveThreeDigitsAndALossIsBold() {
        assertThat(Stream.of(0.5, 99.0, 999.7, 12_345.0, 4.2e12)
                        .map(Amount::exactly)
                        .map(Cells::time))
                .containsExactly("0.500 ns", "99 ns", "1.00 µs", "12.3 µs", "4,200 s");
        assertThat(Cells.ratio(Amount.exactly(1), new Amount(291_456, 7123))).isEqualTo("291,000 ± 7,000");
        assertThat(Cells.ratio(Amount.exactly(4), new Amount(1, 0.1))).isEqualTo("**0.250 ± 0.025**");
        assertThat(Cells.bytesAgainst(3000, 80)).isEqualTo("80 B (**ours is 37.5 times that**)");
        assertThat(Cells.bytesAgainst(80, 3000)).isEqualTo("3.00 kB");
    }

    @Test
    void aGoalIsMetOrMissedAndSaysWhenTheErrorCoversIt() {
        assertThat(verdict(12, 1)).isEqualTo("Met");
        assertThat(verdict(11, 2)).isEqualTo("Met, within the error");
        assertThat(verdict(4, 1)).isEqualTo("**Missed**, by a factor of 2.50");
    }

    @Test
    void aPageIsWrittenAgainFromItsResultsAlone() throws IOException {
        Results results = ringResults();
        Path page = root.resolve("benchmarks/target/report/performance.md");
        new Report(root, List.of()).publish(results);
        String first = Files.readString(page);
        assertThat(first).contains("| FFT, AVX-512 | 2.00 µs | Our plain Java | 6.00 µs | 3.00 ± 0.05 |", "**Missed**");
        assertThat(page.resolveSibling("performance/ring.svg")).content().contains("<svg", "Commons Math");

        Files.delete(page);
        new Report(root, List.of()).publish(Results.read(page.resolveSibling("performance/results.json")));
        assertThat(Files.readString(page)).isEqualTo(first);
        assertThat(root.resolve("docs")).doesNotExist();
    }

    @Test
    void onlyAWholeRealRunGoesIntoTheManual() {
        Report report = new Report(root, List.of());
        for (Depth depth : Depth.values()) {
            Results results = Results.empty(depth);
            results.sections().addAll(report.names());
            assertThat(report.folderFor(results).equals(root.resolve("docs"))).isEqualTo(depth != Depth.SMOKE);
        }
    }

    @Test
    void badInputNamesItsCause() throws IOException {
        assertThatThrownBy(() -> new Report(root, List.of("--out"))).hasMessageContaining("lacks its value");
        assertThatThrownBy(() -> new Report(root, List.of("--mails", "absent")))
                .hasMessageContaining("absent does not exist");
        assertThatThrownBy(() -> new Report(root, List.of("--only", "rings")).measure(Depth.SMOKE))
                .hasMessageContaining("keyword");
        for (String text : List.of("not JSON", "{}", "null")) {
            Path file = Files.writeString(root.resolve("other.json"), text);
            assertThatThrownBy(() -> Results.read(file)).hasMessageContaining("give a results.json");
        }
        Results lacking = ringResults();
        lacking.figures().remove(lacking.figures().size() - 1);
        assertThatThrownBy(() -> new Report(root, List.of()).publish(lacking)).hasMessageContaining("CommonsMath.fft");
    }

    private static String verdict(double ratio, double error) {
        return new Section.Target("", "", Amount.exactly(1), new Amount(ratio, error), 10, "").verdict();
    }

    /** The figures are fictional. */
    private static Results ringResults() throws IOException {
        Results results = Results.empty(Depth.FULL);
        Overview.noteMachine(results);
        results.notes().put("minutes", "1");
        results.sections().add("ring");
        for (String method : List.of("fft", "ntt", "wideNtt")) {
            results.add("Ring." + method, Amount.exactly(2000), "form=AVX512");
            results.add("Ring." + method, new Amount(6000, 100), "form=JAVA");
        }
        results.add("CommonsMath.fft", Amount.exactly(9000));
        return results;
    }
}
