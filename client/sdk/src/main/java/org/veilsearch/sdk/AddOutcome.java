package org.veilsearch.sdk;

import java.util.Optional;

/** What became of one document. Later releases may add methods. */
public interface AddOutcome {
    String name();

    Status status();

    /** The id under which it is stored, unless it failed. */
    Optional<String> id();

    /** Why it failed or, if it is newly stored, why its text is missing or incomplete. */
    Optional<String> problem();

    enum Status {
        ADDED,
        REPLACED,
        UNCHANGED,
        FAILED
    }
}
