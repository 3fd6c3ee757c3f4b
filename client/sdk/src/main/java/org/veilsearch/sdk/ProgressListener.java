package org.veilsearch.sdk;

/** Hears how far long work has come, on the thread that started it. */
@FunctionalInterface
public interface ProgressListener {
    /** Hears nothing. */
    ProgressListener NONE = (done, total) -> {};

    /** Both count documents. The total is negative if it is not known. */
    void progress(long done, long total);
}
