package org.veilsearch.sdk;

import java.time.Instant;

/** An invitation in the service's list. Later releases may add methods. */
public interface InvitationInfo {
    String id();

    String label();

    Instant createdAt();
}
