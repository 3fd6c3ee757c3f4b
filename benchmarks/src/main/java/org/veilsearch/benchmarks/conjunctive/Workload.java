package org.veilsearch.benchmarks.conjunctive;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded postings, and a query with a known answer. The rarest term has twice as many documents as the query has
 * results. Each further term is in about half of all documents.
 */
public record Workload(Map<String, int[]> lists, String rarest, List<String> further, int[] expected) {
    private static final String RAREST = "rare";

    public static Workload of(int documents, int results, int terms) {
        if (results < 1 || 2L * results > documents || terms < 2) {
            throw new IllegalArgumentException("Ask for two terms or more, and results in at most half the documents");
        }
        Random random = new Random(1);
        List<Integer> shuffled =
                new ArrayList<>(IntStream.range(0, documents).boxed().toList());
        Collections.shuffle(shuffled, random);
        List<String> further =
                IntStream.range(1, terms).mapToObj(term -> "common" + term).toList();
        Map<String, int[]> lists =
                new HashMap<>(Map.of(RAREST, sorted(shuffled.stream().limit(2L * results))));
        for (int term = 0; term < further.size(); term++) {
            List<Integer> having = new ArrayList<>(shuffled.subList(0, results));
            for (int place = results; place < documents; place++) {
                boolean mustLack = place < 2 * results && place % further.size() == term;
                if (!mustLack && random.nextBoolean()) {
                    having.add(shuffled.get(place));
                }
            }
            lists.put(further.get(term), sorted(having.stream()));
        }
        return new Workload(lists, RAREST, further, sorted(shuffled.stream().limit(results)));
    }

    public int[] candidates() {
        return requireNonNull(lists.get(rarest));
    }

    public int pairs() {
        return lists.values().stream().mapToInt(list -> list.length).sum();
    }

    private static int[] sorted(Stream<Integer> documents) {
        return documents.mapToInt(each -> each).sorted().toArray();
    }
}
