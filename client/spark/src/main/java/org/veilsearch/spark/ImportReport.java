package org.veilsearch.spark;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.sdk.AddOutcome;

/** What became of an import's documents. */
public final class ImportReport {
    private static final int MOST_PROBLEMS = 1000;

    private final Map<AddOutcome.Status, Long> counts = new EnumMap<>(AddOutcome.Status.class);
    private final List<String> failures = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    private String firstCause = "";

    ImportReport() {}

    /** How many documents had this outcome. A file or row that gave no document counts as failed. */
    public long count(AddOutcome.Status status) {
        return counts.getOrDefault(status, 0L);
    }

    /** What was not stored and why, for the first thousand. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    /** The first thousand documents that were stored without all their text, and whether merging failed. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The counts. */
    @Override
    public String toString() {
        return counts.toString();
    }

    void add(AddOutcome outcome) {
        counts.merge(outcome.status(), 1L, Long::sum);
        if (outcome.status() == AddOutcome.Status.FAILED && failures.isEmpty()) {
            firstCause = outcome.problem().orElse("");
        }
        List<String> problems = outcome.status() == AddOutcome.Status.FAILED ? failures : warnings;
        if (problems.size() < MOST_PROBLEMS) {
            outcome.problem().ifPresent(problem -> problems.add(outcome.name() + ": " + problem));
        }
    }

    /** Why the first failure was not stored, without its name. */
    String firstCause() {
        return firstCause;
    }

    void warn(String warning) {
        warnings.add(warning);
    }
}
