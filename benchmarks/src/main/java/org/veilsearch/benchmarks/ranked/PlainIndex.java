package org.veilsearch.benchmarks.ranked;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.veilsearch.benchmarks.check.Check;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.Shape;
import org.veilsearch.search.internal.ranked.TopK;

/** A corpus in the clear, in a forest of any shape. A search visits the same nodes in it as under encryption. */
final class PlainIndex {
    private final Shape shape;
    private final Corpus corpus;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<Integer, List<Posting>> byPosition = new HashMap<>();

    PlainIndex(Shape shape, Corpus corpus) {
        this.shape = shape;
        this.corpus = corpus;
        for (int slot = 0; slot < slots(); slot++) {
            for (Map.Entry<String, Integer> keyword :
                    corpus.documents().get(slot).entrySet()) {
                byPosition
                        .computeIfAbsent(position(keyword.getKey()), unused -> new ArrayList<>())
                        .add(new Posting(slot, keyword.getKey(), keyword.getValue()));
            }
        }
    }

    Shape shape() {
        return shape;
    }

    int slots() {
        return corpus.documents().size();
    }

    int[] counters(int slot) {
        int[] counters = new int[shape.counters()];
        corpus.documents().get(slot).forEach((keyword, score) -> counters[position(keyword)] += score);
        return counters;
    }

    Query query(List<String> terms) {
        Query query = new Query(
                terms.stream().mapToInt(this::position).distinct().toArray(), new int[slots()], new int[slots()]);
        for (int position : query.positions) {
            for (Posting posting : byPosition.getOrDefault(position, List.of())) {
                query.bounds[posting.slot] += posting.score;
                query.scores[posting.slot] += terms.contains(posting.keyword) ? posting.score : 0;
            }
        }
        return query;
    }

    /** What an encrypted visit would give. */
    int[] visit(Query query, Group group) {
        int span = shape.span(group.level());
        int[] sums = new int[shape.size(group, slots())];
        int first = group.index() * shape.fanOut() * span;
        for (int slot = first; slot < Math.min(slots(), first + sums.length * span); slot++) {
            sums[(slot - first) / span] += query.bounds[slot];
        }
        return sums;
    }

    /** Runs a search, whose visits the server makes. */
    Walk search(Query query, int k, Function<List<Group>, List<int[]>> server) {
        TopK search = new TopK(shape, slots(), k, false);
        int visits = 0;
        int records = 0;
        int rounds = 0;
        for (TopK.Round round = search.round(); !round.isEmpty(); round = search.round()) {
            visits += round.groups().size();
            records += round.documents().size();
            rounds += round.groups().isEmpty() ? 0 : 1;
            search.accept(
                    round.groups().isEmpty() ? List.of() : server.apply(round.groups()),
                    round.documents().stream()
                            .collect(Collectors.toMap(
                                    slot -> slot, slot -> new TopK.Truth(query.bounds[slot], query.scores[slot]))));
        }
        Check.that(search.failedChecks() == 0, "every bound is the sum of its children");
        return new Walk(
                visits,
                records,
                rounds,
                search.result().stream().map(TopK.Scored::score).toList());
    }

    private int position(String keyword) {
        return positions.computeIfAbsent(
                keyword,
                unused -> shape.position(Primitives.sha256().digest(keyword.getBytes(StandardCharsets.UTF_8))));
    }

    private record Posting(int slot, String keyword, int score) {}

    /** The counters that a query reads and, for each document, their sum and its true score. */
    record Query(int[] positions, int[] bounds, int[] scores) {
        void requireBest(int k, Walk walk) {
            List<Integer> best = Arrays.stream(scores)
                    .filter(score -> score > 0)
                    .boxed()
                    .sorted(Comparator.reverseOrder())
                    .limit(k)
                    .toList();
            Check.that(best.equals(walk.scores), "a search has the scores of brute force");
        }
    }

    /** What one search did. Only the rounds that visit a node count. */
    record Walk(int visits, int records, int rounds, List<Integer> scores) {}
}
