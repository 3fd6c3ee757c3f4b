package org.veilsearch.sdk.internal.ranked;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.veilsearch.search.internal.ranked.Shape;

/**
 * A query's terms with their weights, and the counters that it reads with theirs. A counter has the greatest weight of its
 * terms, so a bound is never below a score.
 */
record Weights(Map<String, Integer> byTerm, int[] positions, int[] ofPositions) {
    /** The rarest term weighs most, and the others in proportion to BM25's measure of rarity, as finely as the back end allows. */
    static Weights of(Set<String> terms, Indexer indexer, Census census) {
        Map<String, Double> rarity = new HashMap<>();
        for (String term : terms) {
            int frequency = census.frequency(indexer.senderKey().hash(term));
            rarity.put(
                    term,
                    frequency == 0 ? 0 : Math.log(1 + (census.documents() - frequency + 0.5) / (frequency + 0.5)));
        }
        double rarest = rarity.values().stream().reduce(Double.MIN_VALUE, Math::max);
        // A sender of the first format may repeat its seeds, and its scores are plain counts.
        for (int top = indexer.senderKey().isFirstFormat() ? 1 : Shape.MAX_WEIGHT; ; top--) {
            Map<String, Integer> byTerm = new HashMap<>();
            Map<Integer, Integer> byPosition = new TreeMap<>();
            for (Map.Entry<String, Double> term : rarity.entrySet()) {
                int weight = (int) Math.max(1, Math.round(top * (term.getValue() / rarest)));
                byTerm.put(term.getKey(), weight);
                byPosition.merge(indexer.position(term.getKey()), weight, Math::max);
            }
            int[] positions =
                    byPosition.keySet().stream().mapToInt(position -> position).toArray();
            int[] weights =
                    byPosition.values().stream().mapToInt(weight -> weight).toArray();
            int[] peaks = Arrays.stream(positions)
                    .map(position -> census.peaks()[position])
                    .toArray();
            if (indexer.indexKey().shape().allowsWeights(weights, peaks)) {
                return new Weights(byTerm, positions, weights);
            }
        }
    }

    int greatest() {
        return Arrays.stream(ofPositions).max().orElse(1);
    }

    int bound(int[] counters) {
        return IntStream.range(0, positions.length)
                .map(i -> ofPositions[i] * counters[positions[i]])
                .sum();
    }

    int score(Map<String, Integer> scores) {
        return byTerm.entrySet().stream()
                .mapToInt(term -> term.getValue() * scores.getOrDefault(term.getKey(), 0))
                .sum();
    }

    @Override
    public String toString() {
        return "Weights";
    }
}
