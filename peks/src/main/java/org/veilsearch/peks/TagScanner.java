package org.veilsearch.peks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.ring.WindowScan;

/**
 * Tests many tags against several trapdoors in one pass.
 *
 * <p>It leaves each tag at its first miss. A sender who could time the test of its own tag would learn about two bits
 * about the keyword; where that is possible, use {@link Trapdoor#test(CompactTag)}.
 */
public final class TagScanner {
    private static final int TAGS_PER_TASK = 4096;

    private final NtruParameters parameters;
    private final int trapdoorCount;
    private final WindowScan scan;

    /** Prepares one or more trapdoors of one parameter set, for any number of scans. */
    public TagScanner(List<Trapdoor> trapdoors) {
        if (trapdoors.isEmpty()) {
            throw new IllegalArgumentException("A scan needs at least one trapdoor");
        }
        this.parameters = trapdoors.get(0).parameters();
        trapdoors.forEach(trapdoor -> parameters.requireSame(trapdoor.parameters()));
        this.trapdoorCount = trapdoors.size();
        List<int[]> probes =
                trapdoors.stream().map(each -> each.preimage().coefficients()).toList();
        this.scan = new WindowScan(parameters.degree(), probes, Kernel.active());
    }

    /** For each trapdoor, the tags that match it, numbered through the packs in order. It uses all cores. */
    public List<BitSet> scan(List<TagPack> packs) {
        return ScanTask.runAll(split(packs).parallelStream(), trapdoorCount);
    }

    /** As {@link #scan}, for callers that schedule their own threads. */
    public List<BitSet> scanOnThisThread(List<TagPack> packs) {
        return ScanTask.runAll(split(packs).stream(), trapdoorCount);
    }

    private List<ScanTask> split(List<TagPack> packs) {
        List<ScanTask> tasks = new ArrayList<>();
        int before = 0;
        for (TagPack pack : packs) {
            parameters.requireSame(pack.parameters());
            for (int first = 0; first < pack.size(); first += TAGS_PER_TASK) {
                ByteBuffer rows = pack.rows(first, Math.min(TAGS_PER_TASK, pack.size() - first));
                tasks.add(new ScanTask(before + first, () -> scan.scan(rows)));
            }
            before = Math.addExact(before, pack.size());
        }
        return tasks;
    }
}
