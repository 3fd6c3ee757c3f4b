package org.veilsearch.sdk;

/** Hears how far a client has come in getting a collection's index, on the thread that waits for it. */
@FunctionalInterface
public interface IndexListener {
    /** The last call of a step has done equal to total, unless the step fails. */
    void progress(String collection, Step step, long done, long total);

    /** What the client is doing. */
    enum Step {
        /** It fetches sealed segments into its cache. The numbers count bytes. */
        DOWNLOAD,
        /** It builds segments from the stored texts, since theirs is a format that it cannot search. The numbers count documents. */
        REBUILD
    }
}
