package org.veilsearch.sdk.internal.segment;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Which segments to merge next. Segments fall into tiers by weight, each a quarter of the one above, and four of a tier
 * make one of the next. So a pair is rewritten at most once a tier, and a full segment only when half of it is dead, or
 * to erase a removed document.
 */
final class MergePolicy {
    private static final int FACTOR = 4;
    private static final int LOWEST_TIER = 6;

    /** A merge of the smallest segments costs as much as a commit, so a busy writer lets more of them gather. */
    private static final int BUSY_FACTOR_OF_LOWEST = 8;

    /** Half the day within which removed documents are erased, so that a writer has the other half to come by. */
    private static final Duration ERASED_AFTER = Duration.ofHours(12);

    private MergePolicy() {}

    static Optional<Instant> erasureDue(Segment segment) {
        return segment.removed().isEmpty()
                ? Optional.empty()
                : Optional.of(segment.removedSince().plus(ERASED_AFTER));
    }

    /** Empty if there is nothing to do. */
    static List<Segment> next(List<Segment> segments, SegmentFormat.Capacity full, Instant now, boolean busy) {
        Map<Integer, List<Segment>> tiers = new HashMap<>();
        for (Segment segment : segments) {
            if (segment.liveCount() < segment.documents() - segment.liveCount()
                    || erasureDue(segment).filter(due -> !due.isAfter(now)).isPresent()) {
                return List.of(segment);
            }
            tiers.computeIfAbsent(tier(segment, full), tier -> new ArrayList<>())
                    .add(segment);
        }
        for (int tier = LOWEST_TIER; tier > 0; tier--) {
            List<Segment> peers = tiers.getOrDefault(tier, List.of());
            int factor = busy && tier == LOWEST_TIER ? BUSY_FACTOR_OF_LOWEST : FACTOR;
            if (peers.size() >= factor) {
                return peers.subList(0, factor);
            }
        }
        return List.of();
    }

    /** Tier 0 is full. Four segments of any other fit in one. */
    private static int tier(Segment segment, SegmentFormat.Capacity full) {
        double share =
                Math.max((double) segment.weight() / full.weight(), (double) segment.documents() / full.documents());
        int tier = 0;
        for (; tier < LOWEST_TIER && share * FACTOR <= 1; share *= FACTOR) {
            tier++;
        }
        return tier;
    }
}
