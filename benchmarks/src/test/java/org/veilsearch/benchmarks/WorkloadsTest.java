package org.veilsearch.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.benchmarks.conjunctive.Engine;
import org.veilsearch.benchmarks.conjunctive.Workload;
import org.veilsearch.benchmarks.ranked.Corpus;
import org.veilsearch.benchmarks.ranked.Sweep;
import org.veilsearch.core.Kernel;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.internal.ranked.Shape;

class WorkloadsTest {
    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void everyEngineFindsTheIntersection(int terms) {
        Workload workload = Workload.of(60, 7, terms);
        int[] inAll = IntStream.range(0, 60)
                .filter(document ->
                        workload.lists().values().stream().allMatch(list -> Arrays.binarySearch(list, document) >= 0))
                .toArray();
        assertThat(workload.expected()).hasSize(7).isEqualTo(inAll);
        assertThat(workload.candidates()).hasSize(14);
        for (String name : Engine.NAMES) {
            assertThat(Engine.build(name, workload).search()).as(name).isEqualTo(inAll);
        }
    }

    @Test
    void commonsMathComputesOurProduct() {
        RingBenchmark ours = new RingBenchmark();
        ours.form = Kernel.JAVA;
        ours.makeRings();
        assertThat(new CommonsMathBenchmark().fft()).containsExactly(ours.fft(), within(1e-3));
    }

    /** The computed points of the sweeps rest on this. */
    @Test
    void aSearchInTheClearVisitsWhatAnEncryptedOneDoes() {
        Sweep sweep = new Sweep(Corpus.synthetic(700));
        Sweep.Point point = new Sweep.Point(600, 5, 3);
        Shape shape = QueryKey.generateLattice().newIndexKey().shape();
        Map<String, double[]> counted = sweep.count(shape, shape.counters(), point, 5);
        assertThat(sweep.measure(point, 5).get("visits")).isEqualTo(counted.get("visits"));
        assertThat(Arrays.stream(sweep.count(shape, 100, point, 5).get("records"))
                        .sum())
                .isGreaterThan(Arrays.stream(counted.get("records")).sum());
    }
}
