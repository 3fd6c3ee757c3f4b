package org.veilsearch.sdk;

import org.veilsearch.protocol.internal.Limits;

/** Which page of hits to return, and how. Immutable. */
public final class SearchOptions {
    private static final SearchOptions DEFAULTS = new SearchOptions(0, 10, true, false, 1, ProgressListener.NONE);

    private final int offset;
    private final int limit;
    private final boolean snippets;
    private final boolean flat;
    private final int ranges;
    private final ProgressListener auditListener;

    private SearchOptions(
            int offset, int limit, boolean snippets, boolean flat, int ranges, ProgressListener auditListener) {
        this.ranges = ranges;
        if (offset < 0 || limit < 0) {
            throw new IllegalArgumentException("An offset or a limit cannot be negative");
        }
        this.offset = offset;
        this.limit = limit;
        this.snippets = snippets;
        this.flat = flat;
        this.auditListener = auditListener;
    }

    /** The first ten hits, with snippets. */
    public static SearchOptions defaults() {
        return DEFAULTS;
    }

    /** How many hits to skip. */
    public SearchOptions withOffset(int offset) {
        return new SearchOptions(offset, limit, snippets, flat, ranges, auditListener);
    }

    /** The most hits to return; 0 means all. */
    public SearchOptions withLimit(int limit) {
        return new SearchOptions(offset, limit, snippets, flat, ranges, auditListener);
    }

    /** Snippets fetch the text of each hit on the page, which shows the service those documents. */
    public SearchOptions withSnippets(boolean snippets) {
        return new SearchOptions(offset, limit, snippets, flat, ranges, auditListener);
    }

    /** Has a ranked search score every document at once. That is slower, and shows the service no path through the index. */
    public SearchOptions withFlat(boolean flat) {
        return new SearchOptions(offset, limit, snippets, flat, ranges, auditListener);
    }

    /** Splits a {@code peks} scan or a flat ranked search into requests that run at once, for as many replicas. Others ignore it. */
    public SearchOptions withRanges(int ranges) {
        if (ranges < 1 || ranges > Limits.RANGES) {
            throw new IllegalArgumentException("A search has 1 to " + Limits.RANGES + " ranges, not " + ranges);
        }
        return new SearchOptions(offset, limit, snippets, flat, ranges, auditListener);
    }

    /** See {@link #withRanges}. */
    public int ranges() {
        return ranges;
    }

    /** Hears how many of how many new documents a ranked search has audited, which it must do before it starts. */
    public SearchOptions withAuditListener(ProgressListener auditListener) {
        return new SearchOptions(offset, limit, snippets, flat, ranges, auditListener);
    }

    /** See {@link #withFlat}. */
    public boolean flat() {
        return flat;
    }

    /** See {@link #withAuditListener}. */
    public ProgressListener auditListener() {
        return auditListener;
    }

    /** See {@link #withOffset}. */
    public int offset() {
        return offset;
    }

    /** See {@link #withLimit}. */
    public int limit() {
        return limit;
    }

    /** See {@link #withSnippets}. */
    public boolean snippets() {
        return snippets;
    }
}
