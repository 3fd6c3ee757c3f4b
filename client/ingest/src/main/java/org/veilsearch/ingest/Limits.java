package org.veilsearch.ingest;

/** What one document may cost. Passing a limit gives a text problem; the original is stored whole regardless. */
final class Limits {
    static final int TEXT_CHARS = 10_000_000;
    static final int HTML_TAGS = 500_000;
    static final int NESTING = 10;
    static final int PARTS = 10_000;
    static final long UNPACKED_BYTES = 1L << 30;

    /** For a part that cannot be streamed, together with the parts around it. */
    static final int BUFFERED_BYTES = 64 << 20;

    private Limits() {}
}
