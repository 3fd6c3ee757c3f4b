package org.veilsearch.sdk.internal.state;

import java.util.List;

/**
 * The newest state of something that a client has seen.
 *
 * @param commit tells two histories apart that reached the same version
 */
public record Mark(long version, String commit) {
    public static final String MANIFEST = "manifest";
    public static final String EPOCH = "epoch";
    public static final Mark NONE = new Mark(0, "");

    /** Whether it is the known state or came of it. Beyond its ancestors, newest first, a higher version has to do. */
    public boolean follows(Mark known, List<String> ancestors) {
        long steps = version - known.version;
        if (steps <= 0) {
            return equals(known);
        }
        return steps > ancestors.size() || ancestors.get((int) steps - 1).equals(known.commit);
    }
}
