package org.veilsearch.sdk.internal.segment;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.protocol.internal.ObjectId;

class MergePolicyTest {
    private static final long MAX_WEIGHT = 2_500_000;
    private static final SegmentFormat.Capacity FULL = new SegmentFormat.Capacity(MAX_WEIGHT, 60_000);

    @ParameterizedTest
    @ValueSource(ints = {30, 300, 30_000})
    void anyRunOfAddsCostsLogarithmicWorkAndLeavesFewSmallSegments(int typicalWeight) {
        Random random = new Random(typicalWeight);
        List<Segment> segments = new ArrayList<>();
        long added = 0;
        long rewritten = 0;
        for (int add = 0; add < 20_000; add++) {
            long weight = 17L + random.nextInt(2 * typicalWeight);
            added += weight;
            segments.add(segment(1, weight));
            for (List<Segment> old = MergePolicy.next(segments, FULL, Instant.EPOCH, false);
                    !old.isEmpty();
                    old = MergePolicy.next(segments, FULL, Instant.EPOCH, false)) {
                Segment merged = segment(
                        old.stream().mapToInt(Segment::documents).sum(),
                        old.stream().mapToLong(Segment::weight).sum());
                assertThat(merged.weight()).isLessThanOrEqualTo(MAX_WEIGHT);
                Set<ObjectId> ids = old.stream().map(Segment::id).collect(Collectors.toSet());
                segments.removeIf(each -> ids.contains(each.id()));
                segments.add(merged);
                rewritten += merged.weight();
            }
            assertThat(segments.size()).isLessThanOrEqualTo((int) (18 + 4 * added / MAX_WEIGHT));
        }
        assertThat((double) rewritten / added).isBetween(1.0, 9.0);
    }

    @Test
    void aFullSegmentIsRewrittenOnlyWhenMostOfItIsDead() {
        Segment half = segment(4, MAX_WEIGHT).without(0, Instant.EPOCH).without(1, Instant.EPOCH);
        assertThat(MergePolicy.next(List.of(half, half, half, half), FULL, Instant.EPOCH, false))
                .isEmpty();
        assertThat(MergePolicy.next(List.of(half.without(2, Instant.EPOCH)), FULL, Instant.EPOCH, false))
                .hasSize(1);
    }

    @Test
    void aBusyWriterLetsOnlyTheSmallestSegmentsGather() {
        List<Segment> seven = Collections.nCopies(7, segment(1, 30));
        assertThat(MergePolicy.next(seven, FULL, Instant.EPOCH, false)).hasSize(4);
        assertThat(MergePolicy.next(seven, FULL, Instant.EPOCH, true)).isEmpty();
        assertThat(MergePolicy.next(Collections.nCopies(9, segment(1, 30)), FULL, Instant.EPOCH, true))
                .hasSize(8);
        assertThat(MergePolicy.next(Collections.nCopies(7, segment(1, 30_000)), FULL, Instant.EPOCH, true))
                .hasSize(4);
    }

    @Test
    void manyTinyDocumentsNeverOverflowASegmentsNumbers() {
        assertThat(MergePolicy.next(
                        Collections.nCopies(4, segment(FULL.documents() / 4 + 1, 300_000)), FULL, Instant.EPOCH, false))
                .isEmpty();
    }

    private static Segment segment(int documents, long weight) {
        return new Segment(
                "any",
                List.of(new StoredObject(ObjectId.random(), 0, "")),
                null,
                null,
                documents,
                weight,
                new BitSet(),
                Instant.EPOCH);
    }
}
