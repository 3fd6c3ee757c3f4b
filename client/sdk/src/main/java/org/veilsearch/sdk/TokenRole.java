package org.veilsearch.sdk;

/** What a token may do in its one collection. No token opens anything without the keys. Later releases may add roles. */
public enum TokenRole {
    /** Everything, for a device that has the owner's master key. */
    OWNER,
    /** Searching and reading, for a device that has the owner's master key. */
    READER,
    /** Adding to an inbox. Each {@link Invitation} holds such a token. */
    SENDER
}
