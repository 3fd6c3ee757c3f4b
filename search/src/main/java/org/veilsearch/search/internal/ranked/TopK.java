package org.veilsearch.search.internal.ranked;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * The best-first search for the k best documents. The result is exact, with ties broken arbitrarily. Where a bound fails
 * a check, the search trusts nothing below it, and goes down to the leaves. Not thread-safe.
 */
public final class TopK {
    private static final int FIRST_BUDGET = 256;
    private static final int MAX_BUDGET = 1 << 14;

    /** Weighted queries visit nearly all sums of a level this small, so a start above it would only add rounds. */
    private static final int FIRST_SUMS = 2048;

    private static final int UNTRUSTED = Integer.MAX_VALUE;
    private static final Comparator<Entry> BEST_FIRST = Comparator.comparingInt(Entry::bound)
            .reversed()
            .thenComparingInt(Entry::level)
            .thenComparingInt(Entry::index);

    private final Shape shape;
    private final int slots;
    private final int k;
    private final int maxWeight;
    private final PriorityQueue<Entry> nodes = new PriorityQueue<>(BEST_FIRST);
    private final PriorityQueue<Entry> unfetched = new PriorityQueue<>(BEST_FIRST);
    private final List<Scored> verified = new ArrayList<>();
    private final Map<Group, Integer> parentBounds = new HashMap<>();
    private final Map<Integer, Integer> leafBounds = new HashMap<>();
    private int budget;
    private int slack;
    private int failedChecks;
    private Round round;

    /** A flat search scores every leaf in its first round, which then says nothing of the query. */
    public TopK(Shape shape, int slots, int k, boolean flat) {
        this(shape, slots, k, flat, 1);
    }

    /** For a query whose counters have weights up to this one. */
    public TopK(Shape shape, int slots, int k, boolean flat, int maxWeight) {
        this.maxWeight = maxWeight;
        this.shape = shape;
        this.slots = slots;
        this.k = Math.max(1, Math.min(k, slots));
        this.budget = shape.batched() ? FIRST_BUDGET : shape.fanOut();
        this.slack = shape.batched() ? this.k : 0;
        int level = 0;
        while (!flat
                && level < shape.topLevel()
                && shape.entries(level, slots) > (level > 0 && shape.batched() ? FIRST_SUMS : budget)) {
            level++;
        }
        this.round = new Round(shape.groups(level, slots), List.of());
    }

    /** What to ask for next. It is empty when the search is done. */
    public Round round() {
        return round;
    }

    /** Takes the bounds of the round's groups, and the truth about those of its documents that are still there. */
    public void accept(List<int[]> bounds, Map<Integer, Truth> documents) {
        for (int i = 0; i < bounds.size(); i++) {
            expand(round.groups.get(i), bounds.get(i));
        }
        documents.forEach((slot, truth) -> {
            failedChecks += Objects.equals(leafBounds.get(slot), truth.bound) ? 0 : 1;
            if (truth.score > 0) {
                verified.add(new Scored(slot, truth.score));
            }
        });
        verified.sort(Comparator.comparingInt(Scored::score).reversed().thenComparingInt(Scored::slot));
        round = plan();
    }

    /** Best first. */
    public List<Scored> result() {
        return List.copyOf(verified.subList(0, Math.min(k, verified.size())));
    }

    /** How often a bound was out of range, was not the sum of its children, or was not what its record says. */
    public int failedChecks() {
        return failedChecks;
    }

    private void expand(Group group, int[] bounds) {
        Integer parent = parentBounds.remove(group);
        boolean trusted =
                parent == null || parent == Arrays.stream(bounds).asLongStream().sum();
        failedChecks += trusted || Objects.equals(parent, UNTRUSTED) ? 0 : 1;
        for (int i = 0; i < bounds.length; i++) {
            boolean inRange = bounds[i] <= maxWeight * Shape.MAX_TOTAL * shape.span(group.level());
            failedChecks += inRange ? 0 : 1;
            int bound = inRange && (trusted || group.level() == 0) ? bounds[i] : UNTRUSTED;
            if (bound > 0) {
                (group.level() == 0 ? unfetched : nodes)
                        .add(new Entry(group.level(), group.index() * shape.fanOut() + i, bound));
            }
        }
    }

    private Round plan() {
        int threshold = kthBest(verified.stream().mapToInt(Scored::score));
        List<Entry> candidates = new ArrayList<>();
        while (candidates.size() < (long) k + slack && !unfetched.isEmpty() && unfetched.element().bound > threshold) {
            candidates.add(unfetched.remove());
        }
        int hoped = kthBest(IntStream.concat(
                verified.stream().mapToInt(Scored::score), candidates.stream().mapToInt(Entry::bound)));
        int asked = (int) Math.min(
                candidates.size(),
                candidates.stream().filter(each -> each.bound >= hoped).count() + slack);
        unfetched.addAll(candidates.subList(asked, candidates.size()));
        leafBounds.clear();
        candidates.subList(0, asked).forEach(each -> leafBounds.put(each.index, each.bound));

        List<Group> groups = new ArrayList<>();
        for (int children = shape.fanOut();
                children <= budget && !nodes.isEmpty() && nodes.element().bound > hoped;
                children += shape.fanOut()) {
            Entry node = nodes.remove();
            Group group = new Group(node.level - 1, node.index);
            parentBounds.put(group, node.bound);
            groups.add(group);
        }
        if (shape.batched()) {
            budget = Math.min(MAX_BUDGET, 2 * budget);
            slack = asked > 0 ? (int) Math.min(slots, 2L * slack) : slack;
        }
        // In the order of their places, which does not show the ranking.
        groups.sort(Comparator.comparingInt(Group::level).thenComparingInt(Group::index));
        return new Round(groups, leafBounds.keySet().stream().sorted().toList());
    }

    private int kthBest(IntStream values) {
        int[] sorted = values.sorted().toArray();
        return sorted.length < k ? 0 : sorted[sorted.length - k];
    }

    /** Groups to score, and the slots of documents whose records to fetch. */
    public record Round(List<Group> groups, List<Integer> documents) {
        public boolean isEmpty() {
            return groups.isEmpty() && documents.isEmpty();
        }
    }

    /** What a record says: the weighted sum of its counters at the query's positions, and of its scores for the query's words. */
    public record Truth(int bound, int score) {
        @Override
        public String toString() {
            return "Truth";
        }
    }

    public record Scored(int slot, int score) {
        /** Leaves out the score, which only the owner may know. */
        @Override
        public String toString() {
            return "Scored[slot=" + slot + "]";
        }
    }

    private record Entry(int level, int index, int bound) {}
}
