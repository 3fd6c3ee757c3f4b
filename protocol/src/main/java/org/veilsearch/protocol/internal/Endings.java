package org.veilsearch.protocol.internal;

/** What an owner is told of a collection's ended tokens and grants. */
public record Endings(String digest, boolean rotationDue) {
    public static final Endings HIDDEN = new Endings("", false);
}
