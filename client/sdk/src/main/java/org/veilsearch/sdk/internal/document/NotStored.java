package org.veilsearch.sdk.internal.document;

import static java.util.Objects.requireNonNull;

/** One document cannot be stored. The others go on. */
public final class NotStored extends RuntimeException {
    public NotStored(String problem) {
        super(problem);
    }

    public String problem() {
        return requireNonNull(getMessage());
    }
}
