package org.veilsearch.benchmarks.check;

/** A benchmark of wrong answers is worth nothing, so each checks its own before it is timed. */
public final class Check {
    private Check() {}

    public static void that(boolean condition, String what) {
        if (!condition) {
            throw new IllegalStateException("A benchmark's own check failed; expected that " + what);
        }
    }
}
