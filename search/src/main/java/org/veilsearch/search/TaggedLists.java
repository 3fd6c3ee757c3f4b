package org.veilsearch.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A batch of lists for a T-set, with their keywords' tags and their entries each end to end.
 *
 * @param ends for each list, how many entries there are up to its end
 */
record TaggedLists(byte[] tags, int[] ends, byte[] entries) {
    /** The curve shares its inversions well among this many, and the work on them stays in the processor's cache. */
    private static final int ENTRIES_IN_A_BATCH = 4096;

    /** Groups lists into batches, since most are too short to be worked on alone. A long one is a batch by itself. */
    static <T> List<List<T>> batches(Collection<T> lists, ToIntFunction<T> entriesOf) {
        List<List<T>> batches = new ArrayList<>();
        List<T> open = new ArrayList<>();
        int entries = 0;
        for (T list : lists) {
            int more = entriesOf.applyAsInt(list);
            if (more >= ENTRIES_IN_A_BATCH / 2) {
                batches.add(List.of(list));
                continue;
            } else if (entries + more > ENTRIES_IN_A_BATCH) {
                batches.add(open);
                open = new ArrayList<>();
                entries = 0;
            }
            open.add(list);
            entries += more;
        }
        if (!open.isEmpty()) {
            batches.add(open);
        }
        return batches;
    }

    static <T> int[] ends(List<T> lists, ToIntFunction<T> entriesOf) {
        int[] ends = new int[lists.size()];
        for (int i = 0, end = 0; i < ends.length; i++) {
            end = Math.addExact(end, entriesOf.applyAsInt(lists.get(i)));
            ends[i] = end;
        }
        return ends;
    }
}
