package org.veilsearch.sdk;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.veilsearch.core.SecretBytes;

/**
 * A creator is an application that may create collections, and is the owner of those and no others. It goes by a name, so
 * its tokens can be replaced while its collections stay. A creator exists as soon as a token or a collection names it.
 */
public interface Creators {
    /** A new token, which lasts until it is withdrawn. The service cannot show it again. */
    SecretBytes issueToken(String creator);

    /** A new token that expires. */
    SecretBytes issueToken(String creator, Instant expiresAt);

    /** The creator's tokens that have not ended. */
    List<Token> tokens(String creator);

    /** Ends a token, and the tokens, invitations and grants that were made with it. The collections stay. */
    void withdrawToken(String creator, String id);

    /** Makes an existing collection this creator's, and no longer another's. It changes no keys. */
    void give(String creator, String collection);

    /** A token without its secret. */
    record Token(String id, Instant createdAt, Optional<Instant> expiresAt) {}
}
