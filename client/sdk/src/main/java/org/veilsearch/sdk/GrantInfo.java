package org.veilsearch.sdk;

import java.time.Instant;
import java.util.List;

/** A grant in its owner's list. Later releases may add methods. */
public interface GrantInfo {
    /** The recipient's {@link Identity#fingerprint}. It is empty if the service's note of the grant is damaged. */
    String recipient();

    /** The owner's label, which the service cannot read. */
    String label();

    /** The shared keywords, or none if the whole collection is shared. */
    List<String> keywords();

    /** When the service says that it was made. */
    Instant createdAt();
}
