package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.veilsearch.protocol.internal.Ids;

/** Rewrites segments without their removed documents, under new keys and numbers. */
record Merger(SegmentStore store, ManifestLog log) {
    /** Merges until the policy is content. */
    void mergeByTiers() {
        while (mergeOnce(segments -> MergePolicy.next(segments, store.scheme().maxWeight()))) {
            // Each merge can fill the next tier.
        }
    }

    /** Rewrites each segment that holds a removed document. */
    void purge() {
        while (mergeOnce(segments -> segments.stream()
                .filter(each -> !each.removed().isEmpty())
                .limit(1)
                .toList())) {
            // One at a time bounds the memory.
        }
    }

    /**
     * Puts new segments in place of old ones, and carries over the removals that were committed while they were built.
     *
     * @param removedSince the ids removed from an old segment, given it as it was and as it is
     * @return false, with nothing changed, if another writer has replaced one of the old segments
     */
    static boolean swap(
            Change change,
            List<Segment> old,
            List<SegmentStore.Written> written,
            BiFunction<Segment, Segment, List<String>> removedSince) {
        List<String> removed = new ArrayList<>();
        for (Segment was : old) {
            Optional<Segment> is = change.segment(was.id());
            if (is.isEmpty()) {
                return false;
            }
            removed.addAll(removedSince.apply(was, is.get()));
        }
        old.forEach(segment -> change.dropSegment(segment.id()));
        written.forEach(change::addSegment);
        View added = new View(
                written.stream().map(SegmentStore.Written::segment).toList(),
                change.view().tables());
        removed.stream().flatMap(id -> added.placeOf(id).stream()).toList().forEach(change::hide);
        return true;
    }

    List<String> removedSince(Segment was, Segment is) {
        return is.removed().stream()
                .filter(number -> !was.removed().get(number))
                .mapToObj(number -> store.table(is).document(number).id())
                .toList();
    }

    private boolean mergeOnce(UnaryOperator<List<Segment>> choose) {
        return log.read(view -> {
            List<Segment> old = choose.apply(view.segments());
            if (old.isEmpty()) {
                return false;
            }
            SegmentBuilder merged = new SegmentBuilder();
            old.forEach(segment ->
                    merged.addAll(view.table(segment), store.lists(segment, view.table(segment)), segment.live()));
            String lease = Ids.random();
            List<SegmentStore.Written> written = List.of(store.write(merged, lease));
            log.commit(lease, change -> swap(change, old, written, this::removedSince));
            return true;
        });
    }
}
