package org.veilsearch.sdk.internal.compact;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.LongHeap;
import org.veilsearch.sdk.internal.segment.DocumentTable;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.TopHits;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.text.FieldValue;
import org.veilsearch.sdk.internal.text.Fields;

/**
 * Sorts and counts a search's hits by their fields.
 *
 * @param matches the numbers of the hits in each of the view's segments
 */
record HitsByField(View view, FieldColumns columns, List<int[]> matches) {
    private static final String YEAR = "year";
    private static final String MONTH = "month";
    private static final long SECONDS_PER_DAY = 86_400;

    /** The places of the set bits, ascending. */
    static int[] numbersIn(long[] bits) {
        int[] numbers = new int[new FixedBitSet(bits, bits.length * Long.SIZE).cardinality()];
        for (int word = 0, count = 0; word < bits.length; word++) {
            for (long left = bits[word]; left != 0; left &= left - 1) {
                numbers[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(left);
            }
        }
        return numbers;
    }

    /** Only the hits that can reach the page are compared by their values. The rest are told apart by ranks alone. */
    void sortInto(TopHits hits, List<FieldColumn> sortedBy, boolean descending) {
        for (int i = 0; i < matches.size(); i++) {
            Segment segment = view.segments().get(i);
            DocumentTable table = view.table(segment);
            FieldColumn.Ranking ranking = sortedBy.get(i).ranking(descending);
            int[] found = matches.get(i);
            int worst = worstRankWanted(found, ranking.ofDocument(), hits.wanted());
            long beyond = 0;
            for (int number : found) {
                int rank = ranking.ofDocument()[number];
                if (rank > worst) {
                    beyond++;
                } else {
                    hits.add(segment, table, number, 0, rank == FieldColumn.NO_RANK ? null : ranking.byRank()[rank]);
                }
            }
            hits.addBeyondPage(beyond);
        }
    }

    /** Absent if there is no such field. */
    Optional<Map<String, Long>> countBy(String field) {
        if (columns.isInUse(field) || Fields.holdsMailboxes(field)) {
            return Optional.of(commonestFirst(field, value -> true));
        }
        return field.equals(YEAR) || field.equals(MONTH)
                ? Optional.of(countByDate(field.equals(YEAR)))
                : Optional.empty();
    }

    Map<String, Long> commonestFirst(String field, Predicate<FieldValue> test) {
        Map<String, Long> counts = new HashMap<>();
        for (int i = 0; i < matches.size(); i++) {
            columns.of(field).get(i).count(matches.get(i), test, counts);
        }
        Map<String, Long> ordered = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .forEach(count -> ordered.put(count.getKey(), count.getValue()));
        return Collections.unmodifiableMap(ordered);
    }

    private Map<String, Long> countByDate(boolean byYear) {
        Map<Long, long[]> byDay = new HashMap<>();
        for (int i = 0; i < matches.size(); i++) {
            DocumentTable table = view.table(view.segments().get(i));
            Arrays.stream(matches.get(i))
                    .forEach(number -> byDay.computeIfAbsent(
                                    Math.floorDiv(table.date(number), SECONDS_PER_DAY), day -> new long[1])[0]++);
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        new TreeMap<>(byDay).forEach((day, count) -> {
            YearMonth month = YearMonth.from(LocalDate.ofEpochDay(
                    Math.max(LocalDate.MIN.toEpochDay(), Math.min(LocalDate.MAX.toEpochDay(), day))));
            counts.merge(byYear ? String.valueOf(month.getYear()) : month.toString(), count[0], Long::sum);
        });
        return Collections.unmodifiableMap(counts);
    }

    private static int worstRankWanted(int[] found, int[] ranks, long wanted) {
        if (found.length <= wanted) {
            return FieldColumn.NO_RANK;
        }
        // The heap drops its least, so ranks go in negated.
        LongHeap best = new LongHeap((int) wanted);
        int worst = FieldColumn.NO_RANK;
        for (int number : found) {
            if (ranks[number] < worst) {
                best.insertWithOverflow(-ranks[number]);
                worst = best.size() < wanted ? worst : (int) -best.top();
            }
        }
        return worst;
    }
}
