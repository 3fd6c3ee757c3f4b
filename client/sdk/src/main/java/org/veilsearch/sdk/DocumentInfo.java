package org.veilsearch.sdk;

import java.time.Instant;
import java.util.Optional;

/** What describes a stored document. Later releases may add methods. */
public interface DocumentInfo {
    /** Its random id, which is never used again. */
    String id();

    /** Its name, which need not be unique. */
    String name();

    /** Its title or a mail's subject, or empty. */
    String title();

    /** Its own date, to the second. */
    Instant date();

    /** The original's length in bytes. */
    long size();

    /** Why its text is missing or incomplete, if it is. */
    Optional<String> textProblem();

    /** In an inbox, when the service says that it arrived. */
    Optional<Instant> arrivedAt();

    /** In an inbox, the label of the invitation that the service says sent it. */
    Optional<String> invitation();
}
