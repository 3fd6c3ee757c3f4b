package org.veilsearch.sdk;

import java.util.Optional;

/** What became of one document. Later releases may add methods. */
public interface AddOutcome {
    /** The document's name. */
    String name();

    /** Whether it was stored. */
    Status status();

    /** The id under which it is stored, unless it failed. */
    Optional<String> id();

    /** Why it failed or, if it is newly stored, why its text is missing or incomplete. */
    Optional<String> problem();

    /** The four outcomes. */
    enum Status {
        /** It is new. */
        ADDED,
        /** It took the place of an earlier version. */
        REPLACED,
        /** It was there already, and nothing was stored. */
        UNCHANGED,
        /** It was not stored. */
        FAILED
    }
}
