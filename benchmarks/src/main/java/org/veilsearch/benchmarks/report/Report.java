package org.veilsearch.benchmarks.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The command behind {@code benchmarks/run report}. */
public final class Report {
    private static final String USAGE = """
            Usage: benchmarks/run [--jpbc] report full|quick|smoke [--only SECTION,...] [--mails PATH] [--out FOLDER]
                   benchmarks/run report render RESULTS.json [--out FOLDER]""";
    private static final String UNFINISHED = "benchmarks/target/report/so-far.json";
    private static final String RESULTS = Page.FOLDER + "/results.json";

    private final Path root;
    private final Map<String, String> options = new HashMap<>();
    private final List<Section> sections;

    Report(Path root, List<String> optionWords) {
        this.root = root;
        for (int i = 0; i < optionWords.size(); i += 2) {
            String option = optionWords.get(i);
            if (!Set.of("--only", "--mails", "--out").contains(option) || i + 1 == optionWords.size()) {
                throw new IllegalArgumentException(option + " is not an option, or lacks its value\n" + USAGE);
            }
            options.put(option, optionWords.get(i + 1));
        }
        this.sections = List.of(
                new KeywordSection(),
                new EseSection(),
                new DelegationSection(),
                new PreSetsSection(),
                new HveSection(),
                new ConjunctiveSection(),
                new PaillierSection(),
                new RankedSection(existing("--mails")),
                new RingSection(),
                new FheSection());
    }

    /** The first argument is the project's folder. */
    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        try {
            String command = words.size() < 2 ? "" : words.get(1);
            if (command.equals("render") && words.size() > 2) {
                new Report(Path.of(words.get(0)), words.subList(3, words.size()))
                        .publish(Results.read(Path.of(words.get(2))));
            } else {
                Depth depth = Arrays.stream(Depth.values())
                        .filter(each -> each.word().equals(command))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(USAGE));
                Report report = new Report(Path.of(words.get(0)), words.subList(2, words.size()));
                report.publish(report.measure(depth));
            }
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    /** Saves the results after each section, so that a late failure loses only its own. */
    Results measure(Depth depth) throws IOException {
        List<String> wanted =
                options.containsKey("--only") ? List.of(options.get("--only").split(",")) : names();
        if (!names().containsAll(wanted)) {
            throw new IllegalArgumentException("--only takes some of " + names() + ", not " + wanted);
        }
        if (depth == Depth.SMOKE) {
            // JMH's lock keeps timings apart, and this run times nothing.
            System.setProperty("jmh.ignoreLock", "true");
        }
        Results results = Results.empty(depth);
        Overview.noteMachine(results);
        long start = System.nanoTime();
        for (Section section : named(wanted)) {
            section.measure(results);
            results.sections().add(section.name());
            results.notes().put("minutes", Cells.number((System.nanoTime() - start) / 60e9));
            results.write(root.resolve(UNFINISHED));
        }
        return results;
    }

    void publish(Results results) throws IOException {
        Path folder = folderFor(results);
        List<Section> measured = named(results.sections());
        Page page = new Page(Page.FILE);
        Overview.writeOpening(results, measured, page);
        for (Section section : measured) {
            page.text("## " + section.heading());
            section.write(results, page);
        }
        Overview.writeGoals(results, measured, page);
        if (measured.size() == sections.size()) {
            Overview.writeCoverage(page);
        }
        Page providers = ProvidersPage.of(results, measured);
        page.writeTo(folder);
        providers.writeTo(folder);
        results.write(folder.resolve(RESULTS));
        System.out.println("Wrote " + folder.resolve(Page.FILE));
    }

    /** Only a whole run that really measured replaces the manual's page. */
    Path folderFor(Results results) {
        if (options.containsKey("--out")) {
            return Path.of(options.get("--out"));
        }
        return results.depth() != Depth.SMOKE && results.sections().containsAll(names())
                ? root.resolve("docs")
                : scratch();
    }

    List<String> names() {
        return sections.stream().map(Section::name).toList();
    }

    private List<Section> named(List<String> names) {
        return sections.stream()
                .filter(section -> names.contains(section.name()))
                .toList();
    }

    private Path scratch() {
        return root.resolve("benchmarks/target/report");
    }

    private Optional<Path> existing(String option) {
        Optional<Path> path = Optional.ofNullable(options.get(option)).map(Path::of);
        if (path.filter(each -> !Files.exists(each)).isPresent()) {
            throw new IllegalArgumentException(path.get() + " does not exist; correct " + option + " or leave it out");
        }
        return path;
    }
}
