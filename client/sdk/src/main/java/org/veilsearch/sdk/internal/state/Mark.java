package org.veilsearch.sdk.internal.state;

/**
 * The newest state of something that a client has seen.
 *
 * @param commit tells two histories apart that reached the same version
 */
public record Mark(long version, String commit) {
    public static final String MANIFEST = "manifest";
    public static final String EPOCH = "epoch";
    public static final Mark NONE = new Mark(0, "");
}
