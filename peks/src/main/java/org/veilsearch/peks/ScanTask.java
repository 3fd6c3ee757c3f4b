package org.veilsearch.peks;

import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One thread's share of a scan.
 *
 * @param first the number of its first tag in the whole scan
 * @param matches scans its tags, and gives those that match each trapdoor
 */
record ScanTask(int first, Supplier<List<BitSet>> matches) {
    static List<BitSet> runAll(Stream<ScanTask> tasks, int trapdoorCount) {
        List<BitSet> found = Stream.generate(BitSet::new).limit(trapdoorCount).toList();
        tasks.forEach(task -> {
            List<BitSet> part = task.matches.get();
            synchronized (found) {
                for (int i = 0; i < trapdoorCount; i++) {
                    BitSet all = found.get(i);
                    part.get(i).stream().forEach(tag -> all.set(task.first + tag));
                }
            }
        });
        return found;
    }
}
