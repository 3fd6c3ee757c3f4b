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

    /** The outcomes. Later releases may add some. */
    enum Status {
        /** It is new. */
        ADDED,
        /** It took the place of a document, which is now an earlier version. */
        REPLACED,
        /** It was there already, and nothing was stored. */
        UNCHANGED,
        /** It was not stored. */
        FAILED,
        /** Its original was there already, and that document took its name, date, fields or text. */
        UPDATED,
        /** It is a stored document whose source is gone, and is now an earlier version. */
        VANISHED,
        /** Another add has meanwhile stored what it read later, so this one is kept only as an earlier version. */
        OVERTAKEN
    }
}
