package org.veilsearch.sdk;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/** Which page of hits to return, and how. Immutable. */
public final class SearchOptions {
    private int offset;
    private int limit = 10;
    private @Nullable Boolean snippets;
    private @Nullable Sort sort;
    private List<String> countBy = List.of();
    private boolean flat;
    private int ranges = 1;
    private ProgressListener auditListener = ProgressListener.NONE;

    private SearchOptions() {}

    /** The first ten hits, with snippets in every scheme but {@code hxt}. */
    public static SearchOptions defaults() {
        return new SearchOptions();
    }

    /** How many hits to skip. */
    public SearchOptions withOffset(int offset) {
        return with(copy -> copy.offset = offset);
    }

    /** The most hits to return; 0 means all. */
    public SearchOptions withLimit(int limit) {
        return with(copy -> copy.limit = limit);
    }

    /**
     * In every scheme but {@code compact}, snippets fetch the text of each hit, which shows the service those documents.
     * That is more than HXT's searches show, so an {@code hxt} collection gives them only if this asks for them.
     */
    public SearchOptions withSnippets(boolean snippets) {
        return with(copy -> copy.snippets = snippets);
    }

    /** The order of the hits. Without one it is newest first, but best first for {@link Query#any} and in a ranked inbox. */
    public SearchOptions withSort(Sort sort) {
        return with(copy -> copy.sort = requireNonNull(sort, "The order is null"));
    }

    /**
     * Has a {@code compact} collection count all hits by the values of these fields. {@code from} and {@code to} count by
     * address, and {@code year} and {@code month} by the documents' dates in UTC, unless an own field has that name.
     */
    public SearchOptions withCountBy(String... fields) {
        return with(copy -> copy.countBy =
                Arrays.stream(fields).map(FieldNames::requireOwn).distinct().toList());
    }

    /** Has a ranked search score every document at once. That is slower, and shows the service no path through the index. */
    public SearchOptions withFlat(boolean flat) {
        return with(copy -> copy.flat = flat);
    }

    /** Splits a {@code peks} scan or a flat ranked search into requests that run at once, for as many replicas. Others ignore it. */
    public SearchOptions withRanges(int ranges) {
        if (ranges < 1 || ranges > Limits.RANGES) {
            throw new IllegalArgumentException("A search has 1 to " + Limits.RANGES + " ranges, not " + ranges);
        }
        return with(copy -> copy.ranges = ranges);
    }

    /** Hears how many of how many new documents a ranked search has audited, which it must do before it starts. */
    public SearchOptions withAuditListener(ProgressListener auditListener) {
        return with(copy -> copy.auditListener = auditListener);
    }

    /** See {@link #withOffset}. */
    public int offset() {
        return offset;
    }

    /** See {@link #withLimit}. */
    public int limit() {
        return limit;
    }

    /** False if {@link #withSnippets} has turned them off. */
    public boolean snippets() {
        return snippets == null || snippets;
    }

    /** Whether a collection of this scheme gives snippets. See {@link #withSnippets}. */
    public boolean snippetsIn(Scheme scheme) {
        return snippets == null ? scheme != Scheme.HXT : snippets;
    }

    /** See {@link #withSort}. */
    public Optional<Sort> sort() {
        return Optional.ofNullable(sort);
    }

    /** See {@link #withCountBy}. */
    public List<String> countBy() {
        return countBy;
    }

    /** See {@link #withFlat}. */
    public boolean flat() {
        return flat;
    }

    /** See {@link #withRanges}. */
    public int ranges() {
        return ranges;
    }

    /** See {@link #withAuditListener}. */
    public ProgressListener auditListener() {
        return auditListener;
    }

    private SearchOptions with(Consumer<SearchOptions> change) {
        SearchOptions copy = new SearchOptions();
        copy.offset = offset;
        copy.limit = limit;
        copy.snippets = snippets;
        copy.sort = sort;
        copy.countBy = countBy;
        copy.flat = flat;
        copy.ranges = ranges;
        copy.auditListener = auditListener;
        change.accept(copy);
        if (copy.offset < 0 || copy.limit < 0) {
            throw new IllegalArgumentException("An offset or a limit cannot be negative");
        }
        return copy;
    }
}
