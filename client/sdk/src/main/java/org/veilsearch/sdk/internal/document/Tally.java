package org.veilsearch.sdk.internal.document;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Report;

/** A {@link Report} in the making. */
public final class Tally implements Report {
    private final List<String> problems = new ArrayList<>();
    private long documents;

    public void count() {
        documents++;
    }

    public void report(String problem) {
        problems.add(problem);
    }

    /** Lists a failure under the name of what failed. */
    public void report(String subject, VeilsearchException failure) {
        report(subject + ": " + failure.getMessage());
    }

    public void add(Report other) {
        documents += other.documents();
        problems.addAll(other.problems());
    }

    @Override
    @JsonProperty
    public long documents() {
        return documents;
    }

    @Override
    @JsonProperty
    public List<String> problems() {
        return List.copyOf(problems);
    }
}
