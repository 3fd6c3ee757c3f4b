package org.veilsearch.peks;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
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
        return run(split(packs).parallelStream());
    }

    /** As {@link #scan}, for callers that schedule their own threads. */
    public List<BitSet> scanOnThisThread(List<TagPack> packs) {
        return run(split(packs).stream());
    }

    private List<Task> split(List<TagPack> packs) {
        List<Task> tasks = new ArrayList<>();
        int before = 0;
        for (TagPack pack : packs) {
            parameters.requireSame(pack.parameters());
            for (int first = 0; first < pack.size(); first += TAGS_PER_TASK) {
                tasks.add(new Task(before + first, pack.rows(first, Math.min(TAGS_PER_TASK, pack.size() - first))));
            }
            before = Math.addExact(before, pack.size());
        }
        return tasks;
    }

    private List<BitSet> run(Stream<Task> tasks) {
        List<BitSet> found = Stream.generate(BitSet::new).limit(trapdoorCount).toList();
        tasks.forEach(task -> {
            List<BitSet> part = scan.scan(task.rows);
            synchronized (found) {
                for (int i = 0; i < trapdoorCount; i++) {
                    BitSet all = found.get(i);
                    part.get(i).stream().forEach(row -> all.set(task.first + row));
                }
            }
        });
        return found;
    }

    private record Task(int first, ByteBuffer rows) {}
}
