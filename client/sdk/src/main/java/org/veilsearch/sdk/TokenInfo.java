package org.veilsearch.sdk;

import java.time.Instant;
import java.util.Optional;

/** A token or an invitation in the service's list, without its secret. Later releases may add methods. */
public interface TokenInfo {
    /** Names it for {@link AccessControl#withdrawToken}. */
    String id();

    /** What it may do. */
    TokenRole role();

    /** What it was called when it was issued. The service can read this. */
    String label();

    /** When it was issued. */
    Instant createdAt();

    /** When it stops working, if it does. */
    Optional<Instant> expiresAt();
}
