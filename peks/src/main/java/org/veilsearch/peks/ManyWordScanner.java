package org.veilsearch.peks;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.tags.SlotScan;

/**
 * Tests many-word tags against several trapdoors in one pass.
 *
 * <p>It leaves a tag as soon as no slot can match. A sender who could time the tests of tags that it crafted could learn
 * the trapdoor; where that is possible, use {@link ManyWordTrapdoor#test}.
 */
public final class ManyWordScanner {
    private static final int TAGS_PER_TASK = 512;

    private final int trapdoorCount;
    private final SlotScan scan;

    /** Prepares one or more trapdoors, for any number of scans. */
    public ManyWordScanner(List<ManyWordTrapdoor> trapdoors) {
        if (trapdoors.isEmpty()) {
            throw new IllegalArgumentException("A scan needs at least one trapdoor");
        }
        this.trapdoorCount = trapdoors.size();
        this.scan = new SlotScan(
                trapdoors.stream().map(ManyWordTrapdoor::coefficients).toList(), Kernel.active());
    }

    /** For each trapdoor, the tags that match it, numbered through the packs in order. It uses all cores. */
    public List<BitSet> scan(List<ManyWordPack> packs) {
        return ScanTask.runAll(split(packs).parallelStream(), trapdoorCount);
    }

    /** As {@link #scan}, for callers that schedule their own threads. */
    public List<BitSet> scanOnThisThread(List<ManyWordPack> packs) {
        return ScanTask.runAll(split(packs).stream(), trapdoorCount);
    }

    private List<ScanTask> split(List<ManyWordPack> packs) {
        List<ScanTask> tasks = new ArrayList<>();
        int before = 0;
        for (ManyWordPack pack : packs) {
            for (int first = 0; first < pack.size(); first += TAGS_PER_TASK) {
                ManyWordPack part = pack.slice(first, Math.min(TAGS_PER_TASK, pack.size() - first));
                tasks.add(new ScanTask(before + first, () -> part.scanWith(scan)));
            }
            before = Math.addExact(before, pack.size());
        }
        return tasks;
    }
}
