package org.veilsearch.sdk;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What describes a stored document. Later releases may add methods. */
public interface DocumentInfo {
    /** Its random id, which is never used again. */
    String id();

    /** Its name, which need not be unique. */
    String name();

    /** The name under which to save its original: its name, with {@code .eml} added for a mail of a mailbox or Maildir. */
    String fileName();

    /** Its title or a mail's subject, or empty. */
    String title();

    /** Its own date, to the second. */
    Instant date();

    /** The original's length in bytes. */
    long size();

    /** 1 at first, and one more for each update. */
    long version();

    /** The values of each stored field, by its name in lower case. */
    Map<String, List<String>> fields();

    /** Its {@linkplain Document.Builder#source source}, which only its owner sees. Release 1 did not keep it. */
    Optional<String> source();

    /** Why its text is missing or incomplete, if it is. */
    Optional<String> textProblem();

    /** In an inbox, when the service says that it arrived. */
    Optional<Instant> arrivedAt();

    /** In an inbox, the label of the invitation that sent it, or its id if it has none. {@link #sentBy} says how sure that is. */
    Optional<String> invitation();

    /** In an inbox, who sent it. */
    Optional<SentBy> sentBy();
}
