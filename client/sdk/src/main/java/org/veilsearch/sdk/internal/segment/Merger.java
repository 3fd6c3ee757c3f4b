package org.veilsearch.sdk.internal.segment;

import java.util.List;
import java.util.function.UnaryOperator;
import org.veilsearch.sdk.internal.access.Access;

/** Rewrites segments without their removed documents, under new keys and numbers. */
record Merger(Access access, SegmentFormat format, ManifestLog log) {
    /** Merges what the policy chooses, until it chooses nothing. One merge at a time bounds the memory. */
    void mergeAll(UnaryOperator<List<Segment>> policy) {
        while (log.read(view -> merge(view, policy.apply(view.segments())))) {
            // Each merge can fill the next tier.
        }
    }

    private boolean merge(View view, List<Segment> old) {
        if (old.isEmpty()) {
            return false;
        }
        try (SegmentWriter writer = new SegmentWriter(access, format)) {
            old.forEach(segment -> writer.addLive(view, segment));
            List<SegmentWriter.Written> merged = writer.flush();
            log.commit(writer.lease(), change -> change.swap(old, merged));
            return true;
        }
    }
}
