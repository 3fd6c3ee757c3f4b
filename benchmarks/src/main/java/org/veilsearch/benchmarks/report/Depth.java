package org.veilsearch.benchmarks.report;

import java.util.Locale;

/** How thoroughly a run measures. */
enum Depth {
    FULL,
    QUICK,
    /** Each benchmark once, on small inputs. Its figures mean nothing. */
    SMOKE;

    <T> T pick(T full, T quick, T smoke) {
        return switch (this) {
            case FULL -> full;
            case QUICK -> quick;
            case SMOKE -> smoke;
        };
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
