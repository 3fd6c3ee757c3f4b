package org.veilsearch.sdk.internal.add;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.internal.document.Summary;

/** An {@link AddReport} in the making. */
public final class Outcomes implements AddReport {
    private final Consumer<AddOutcome> listener;

    @JsonProperty
    private final Map<AddOutcome.Status, Long> counts = new EnumMap<>(AddOutcome.Status.class);

    private final List<AddOutcome> failures = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    public Outcomes(AddOptions options) {
        this.listener = options.listener();
    }

    /** Runs an add of one document, and returns its id or throws its problem. */
    public static String ofOne(Consumer<AddOptions> add) {
        List<AddOutcome> outcomes = new ArrayList<>();
        add.accept(AddOptions.defaults().withListener(outcomes::add));
        AddOutcome only = outcomes.get(0);
        return only.id()
                .orElseThrow(() -> new VeilsearchException("'" + only.name() + "' was not stored: "
                        + only.problem().orElseThrow()));
    }

    static AddOutcome stored(Summary document, boolean replaced) {
        return new Outcome(
                document.name(),
                replaced ? AddOutcome.Status.REPLACED : AddOutcome.Status.ADDED,
                Optional.of(document.id()),
                document.textProblem());
    }

    static AddOutcome of(AddOutcome.Status status, String name, DocumentId id) {
        return new Outcome(name, status, Optional.of(id.hex()), Optional.empty());
    }

    public static AddOutcome failed(String name, String problem) {
        return new Outcome(name, AddOutcome.Status.FAILED, Optional.empty(), Optional.of(problem));
    }

    public boolean haveChangedAnything() {
        return counts.keySet().stream()
                .anyMatch(status -> status != AddOutcome.Status.UNCHANGED && status != AddOutcome.Status.FAILED);
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    @Override
    public long count(AddOutcome.Status status) {
        return counts.getOrDefault(status, 0L);
    }

    @Override
    @JsonProperty
    public List<AddOutcome> failures() {
        return List.copyOf(failures);
    }

    @Override
    @JsonProperty
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public void add(AddOutcome outcome) {
        counts.merge(outcome.status(), 1L, Long::sum);
        if (outcome.status() == AddOutcome.Status.FAILED) {
            failures.add(outcome);
        }
        listener.accept(outcome);
    }

    private record Outcome(String name, Status status, Optional<String> id, Optional<String> problem)
            implements AddOutcome {
        /** The name is plaintext, and the problem can name a part. */
        @Override
        public String toString() {
            return status + id.map(known -> "[" + known + "]").orElse("");
        }
    }
}
