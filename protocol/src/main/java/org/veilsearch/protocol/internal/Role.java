package org.veilsearch.protocol.internal;

/** What a token may do. All but the admin belong to one collection. */
public enum Role {
    ADMIN,
    OWNER,
    READER,
    SENDER
}
