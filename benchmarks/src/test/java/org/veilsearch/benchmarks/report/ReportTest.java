package org.veilsearch.benchmarks.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
    private static final Path MANUAL = Path.of("../docs");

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
        assertThat(first).contains("| FFT, AVX-512 | Our plain Java | 3.00 ± 0.05 |", "**Missed**");
        assertThat(page.resolveSibling("performance/ring.svg")).content().contains("<svg", "Commons Math");

        assertThat(page.resolveSibling(Page.PROVIDERS_FILE)).content().contains("no scheme on more than one provider");

        Files.delete(page);
        new Report(root, List.of()).publish(Results.read(page.resolveSibling("performance/results.json")));
        assertThat(Files.readString(page)).isEqualTo(first);
        assertThat(root.resolve("docs")).doesNotExist();
    }

    @Test
    void aStandingSaysInWordsWhoWins() {
        assertThat(Stream.of(new Amount(30, 1), new Amount(5, 0.1), new Amount(9.5, 1))
                        .map(peer -> Standing.ofTime("", Amount.exactly(10), "", peer)
                                .outcome()))
                .containsExactly(
                        "3.00 ± 0.10 times as fast",
                        "**2.00 ± 0.04 times as slow**",
                        "**1.05 ± 0.11 times as slow**, which is within the error");
        assertThat(Standing.ofSize("", 3000, "", 80).outcome()).isEqualTo("**37.5 times as large**");
        assertThat(Standing.ofSize("", 80, "", 160).outcome()).isEqualTo("2.00 times as small");
    }

    @Test
    void eachPeerIsLedByItsFastestProviderWhicheverThatIs() {
        Contest contest = new Contest(
                "Test",
                Amount.exactly(1),
                List.of(entry("bco/blst", 30), entry("bco/bc", 20), entry("zhang-imai/blst", 10), entry("weng", 90)));

        assertThat(contest.leaders()).map(Contest.Entry::code).containsExactly("bco/bc", "zhang-imai/blst", "weng");
        assertThat(contest.trailers()).map(Contest.Entry::code).containsExactly("bco/blst");
        assertThat(contest.standing().peer()).isEqualTo("Zhang-Imai on blst");
    }

    @Test
    void aWholeRunWithoutJpbcOpensWithItsLossesAndSetsSlowProvidersApart() throws IOException {
        Results results = Results.read(MANUAL.resolve("performance/results.json"));
        results.figures().removeIf(figure -> figure.conditions().contains("jpbc"));
        results.notes().put("providers", "blst, Bouncy Castle");
        new Report(root, List.of("--out", root.toString())).publish(results);
        String page = Files.readString(root.resolve(Page.FILE));
        String providers = Files.readString(root.resolve(Page.PROVIDERS_FILE));

        String opening = page.substring(0, page.indexOf("\n## "));
        assertThat(opening)
                .containsOnlyOnce("\n|---")
                .contains("| Make a trapdoor |")
                .containsPattern("Size of a tag .* BCO on blst \\| 80 B \\| \\*\\*[\\d.]+ times as large");
        assertThat(page).contains("](" + Page.PROVIDERS_FILE + ")").doesNotContain("on Bouncy Castle", "jPBC", "%s");
        assertThat(providers)
                .contains(
                        "BCO on Bouncy Castle", "Libert-Vergnaud on Bouncy Castle", "Iovino-Persiano on Bouncy Castle")
                .doesNotContain("on blst", "jPBC", "%s");
        requireLinkedHeadings(Page.FILE);
        requireLinkedHeadings(Page.PROVIDERS_FILE);
    }

    /** The manual's own test would find a broken link only after the next full run. */
    private void requireLinkedHeadings(String page) throws IOException {
        Matcher link = Pattern.compile("]\\(([\\w.-]*)#([\\w-]+)\\)").matcher(Files.readString(root.resolve(page)));
        while (link.find()) {
            String file = link.group(1).isEmpty() ? page : link.group(1);
            assertThat(Files.readAllLines((Files.exists(root.resolve(file)) ? root : MANUAL).resolve(file)))
                    .as(link.group())
                    .anyMatch(line -> line.startsWith("#")
                            && Page.link("", line.replaceFirst("#+ ", "")).endsWith("(#" + link.group(2) + ")"));
        }
    }

    private static Contest.Entry entry(String code, double time) {
        return new Contest.Entry(code, Amount.exactly(time), false, "");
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
