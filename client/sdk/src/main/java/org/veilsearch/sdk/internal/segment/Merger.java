package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.internal.access.Access;

/** Rewrites segments without their removed documents, under new keys and numbers. */
record Merger(Access access, SegmentFormat format, ManifestLog log) {
    /** Merges what the policy chooses, until it chooses nothing. One merge at a time bounds the memory. */
    void mergeAll(UnaryOperator<List<Segment>> policy, Consumer<Segment> made) {
        while (log.read(view -> merge(view, policy.apply(view.segments()), made))) {
            // Each merge can fill the next tier.
        }
    }

    private boolean merge(View view, List<Segment> old, Consumer<Segment> made) {
        if (old.isEmpty()) {
            return false;
        }
        try (SegmentWriter writer = new SegmentWriter(access, format)) {
            List<SegmentWriter.Written> merged = new ArrayList<>();
            // A builder numbers whole indexes before single documents.
            old.stream()
                    .filter(segment -> !format.lacksIndex(segment))
                    .forEach(segment -> writer.addLive(view, segment));
            old.stream().filter(format::lacksIndex).forEach(segment -> merged.addAll(rebuild(view, segment, writer)));
            merged.addAll(writer.flush());
            merged.forEach(each -> made.accept(each.segment()));
            log.commit(writer.lease(), change -> change.swap(old, merged));
            return true;
        }
    }

    /** Another format's weight says nothing of this one's, so the texts may fill several segments. Returns the full ones. */
    private List<SegmentWriter.Written> rebuild(View view, Segment segment, SegmentWriter writer) {
        List<SegmentWriter.Written> full = new ArrayList<>();
        AtomicLong done = new AtomicLong();
        int total = segment.liveCount();
        view.readInOrder(segment, (document, number) -> {
            full.addAll(writer.add(document));
            access.reportProgress(IndexListener.Step.REBUILD, done.incrementAndGet(), total);
        });
        return full;
    }
}
