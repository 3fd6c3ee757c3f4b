package org.veilsearch.protocol.internal;

import static org.veilsearch.protocol.internal.InvalidMessageException.require;

import org.jspecify.annotations.Nullable;

/** The JSON messages about creators, which create collections and own only those. Times are in milliseconds since 1970. */
public final class CreatorMessages {
    /** What a creator may be called, as a regular expression. */
    public static final String NAME = "[A-Za-z0-9][A-Za-z0-9._-]{0,63}";

    private CreatorMessages() {}

    public static String requireName(String creator) {
        require(
                creator.matches(NAME),
                "A creator's name has up to 64 ASCII letters, digits, dots, hyphens and underscores, and starts with a letter or digit");
        return creator;
    }

    /** Asks for a token. Without an expiry time, it lasts until it is withdrawn. */
    public record NewCreatorToken(@Nullable Long expiresAt) {}

    /** A token without its secret. One that does not expire has 0. */
    public record CreatorToken(String id, long createdAt, long expiresAt) {}
}
