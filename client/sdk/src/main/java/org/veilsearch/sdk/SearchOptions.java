package org.veilsearch.sdk;

/** Which page of hits to return, and how. Immutable. */
public final class SearchOptions {
    private static final SearchOptions DEFAULTS = new SearchOptions(0, 10, true);

    private final int offset;
    private final int limit;
    private final boolean snippets;

    private SearchOptions(int offset, int limit, boolean snippets) {
        if (offset < 0 || limit < 0) {
            throw new IllegalArgumentException("An offset or a limit cannot be negative");
        }
        this.offset = offset;
        this.limit = limit;
        this.snippets = snippets;
    }

    /** The first ten hits, with snippets. */
    public static SearchOptions defaults() {
        return DEFAULTS;
    }

    /** How many hits to skip. */
    public SearchOptions withOffset(int offset) {
        return new SearchOptions(offset, limit, snippets);
    }

    /** The most hits to return; 0 means all. */
    public SearchOptions withLimit(int limit) {
        return new SearchOptions(offset, limit, snippets);
    }

    /** Snippets fetch the text of each hit on the page, which shows the service those documents. */
    public SearchOptions withSnippets(boolean snippets) {
        return new SearchOptions(offset, limit, snippets);
    }

    public int offset() {
        return offset;
    }

    public int limit() {
        return limit;
    }

    public boolean snippets() {
        return snippets;
    }
}
