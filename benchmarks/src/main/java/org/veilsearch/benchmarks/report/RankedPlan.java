package org.veilsearch.benchmarks.report;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.veilsearch.benchmarks.ranked.Sweep;

/** The points of the ranked paper's sweeps. While one parameter varies, the others keep their usual values. */
record RankedPlan(Depth depth) {
    static final List<String> PARAMETERS = List.of("M", "N", "k", "terms");

    private static final int USUAL_K = 5;
    private static final int USUAL_TERMS = 3;

    List<Integer> documents() {
        return depth == Depth.SMOKE ? List.of(100, 300) : List.of(1000, 2000, 5000, 10_000);
    }

    int mostDocuments() {
        return Collections.max(documents());
    }

    List<Integer> terms() {
        return depth == Depth.SMOKE ? List.of(USUAL_TERMS) : List.of(2, 3, 4, 5);
    }

    List<Integer> counters(RankedBackEnd backEnd) {
        return backEnd.sweep().subList(0, depth.pick(4, 3, 2));
    }

    Sweep.Point usual() {
        return new Sweep.Point(depth == Depth.SMOKE ? 300 : 5000, USUAL_K, USUAL_TERMS);
    }

    int countedQueries() {
        return depth.pick(1000, 200, 3);
    }

    int measuredQueries() {
        return depth.pick(50, 10, 1);
    }

    /** The queries for each value of one parameter, in ascending order. */
    Map<Integer, RankedBackEnd.Query> sweep(RankedBackEnd backEnd, String parameter) {
        List<Integer> values = switch (parameter) {
            case "M" -> counters(backEnd);
            case "N" -> documents();
            case "k" -> List.of(1, 2, USUAL_K, 10, 15);
            default -> terms();
        };
        Map<Integer, RankedBackEnd.Query> queries = new TreeMap<>();
        for (int value : values) {
            Sweep.Point point = new Sweep.Point(
                    parameter.equals("N") ? value : usual().documents(),
                    parameter.equals("k") ? value : USUAL_K,
                    parameter.equals("terms") ? value : USUAL_TERMS);
            queries.put(
                    value,
                    new RankedBackEnd.Query(backEnd, parameter.equals("M") ? value : backEnd.ownCounters(), point));
        }
        return queries;
    }
}
