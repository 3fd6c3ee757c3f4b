package org.veilsearch.benchmarks.report;

import java.util.List;
import org.veilsearch.benchmarks.ranked.Sweep;

/** The costs of a back end of ranked search at any number of counters, from its measured unit costs. */
enum RankedBackEnd {
    LATTICE("Ring-LWE", "lattice", 4096) {
        /** An index has a polynomial for each 2,048 counters, and one more. */
        @Override
        double scale(int counters) {
            return (counters / 2048 + 1) / 3.0;
        }

        @Override
        List<Integer> sweep() {
            return List.of(2048, 4096, 10_240, 20_480);
        }

        @Override
        Amount serverCost(Results results, String method, int counters, int nodes) {
            return unit(results, method).times(scale(counters));
        }

        @Override
        Amount queryTime(Results results, Query query) {
            if (isMeasured(query.counters())) {
                return query.measured(results, "time");
            }
            Query own = query.atCounters(ownCounters());
            return own.measured(results, "time")
                    .over(own.measured(results, "visits"))
                    .times(query.counted(results, "visits"))
                    .times(scale(query.counters()));
        }

        @Override
        double queryBytes(Results results, Query query) {
            if (isMeasured(query.counters())) {
                return query.measured(results, "bytes").value();
            }
            Query own = query.atCounters(ownCounters());
            return own.measured(results, "queryBytes").value() * scale(query.counters())
                    + own.measured(results, "roundBytes").value()
                            * query.counted(results, "rounds").value()
                    + Sweep.RECORD_BYTES * query.counted(results, "records").value();
        }
    },

    PAILLIER("Paillier", "1024", 5000) {
        @Override
        double scale(int counters) {
            return (double) counters / ownCounters();
        }

        @Override
        List<Integer> sweep() {
            return List.of(1000, 5000, 10_000, 20_000);
        }

        /** The CRT of each node grows faster than the rest. */
        @Override
        Amount serverCost(Results results, String method, int counters, int nodes) {
            Amount whole = unit(results, method);
            if (counters == ownCounters()) {
                return whole;
            }
            double rest =
                    Math.max(0, 1 - nodes * pir(results, "crt", ownCounters()).value() / whole.value());
            return whole.times(rest * scale(counters))
                    .plus(pir(results, "crt", counters).times(nodes));
        }

        @Override
        Amount queryTime(Results results, Query query) {
            String terms = "terms=" + query.point().terms();
            Amount visit = pir(results, "answer", query.counters())
                    .plus(results.get("Pir.retrieve", terms))
                    .plus(results.get("Ranked.decrypt").times(query.point().terms()));
            return results.get("Pir.ask", terms)
                    .plus(pir(results, "open", query.counters()))
                    .plus(visit.times(query.counted(results, "visits")));
        }

        @Override
        double queryBytes(Results results, Query query) {
            return results.value("pir.queryBytes")
                    + results.value("pir.answerBytes")
                            * query.counted(results, "visits").value()
                    + Sweep.RECORD_BYTES * query.counted(results, "records").value();
        }
    };

    static final int COUNTERS_PER_BLOCK = 4;

    private final String title;
    private final String code;
    private final int ownCounters;

    RankedBackEnd(String title, String code, int ownCounters) {
        this.title = title;
        this.code = code;
        this.ownCounters = ownCounters;
    }

    /** How an index's size compares with the back end's own. */
    abstract double scale(int counters);

    /** The values of M. */
    abstract List<Integer> sweep();

    /** Of an operation that rewrites so many nodes. */
    abstract Amount serverCost(Results results, String method, int counters, int nodes);

    abstract Amount queryTime(Results results, Query query);

    abstract double queryBytes(Results results, Query query);

    String title() {
        return title;
    }

    /** Its name in {@link RankedBenchmark}. */
    String code() {
        return code;
    }

    int ownCounters() {
        return ownCounters;
    }

    boolean isMeasured(int counters) {
        return this == LATTICE && counters == ownCounters;
    }

    Amount unit(Results results, String method) {
        return results.get("Ranked." + method, "backEnd=" + code);
    }

    private static Amount pir(Results results, String method, int counters) {
        return results.get("Pir." + method, "records=" + counters / COUNTERS_PER_BLOCK);
    }

    /** One point of a sweep. */
    record Query(RankedBackEnd backEnd, int counters, Sweep.Point point) {
        String[] conditions() {
            return new String[] {
                "backEnd=" + backEnd.code,
                "M=" + counters,
                "N=" + point.documents(),
                "k=" + point.k(),
                "terms=" + point.terms()
            };
        }

        Query atCounters(int other) {
            return new Query(backEnd, other, point);
        }

        Amount counted(Results results, String series) {
            return results.get("counted." + series, conditions());
        }

        Amount measured(Results results, String series) {
            return results.get("measured." + series, conditions());
        }
    }
}
