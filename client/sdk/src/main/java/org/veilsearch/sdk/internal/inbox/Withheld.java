package org.veilsearch.sdk.internal.inbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.state.InboxLedger;

/**
 * Finds the documents that a sender has numbered, and that the service does not show. The owner leaves a receipt for the
 * number of each document that it removes, so that none of its devices takes that for a gap.
 */
public record Withheld(OwnerAccess owner, InboxSummaries summaries) {
    private static final String SUBJECT = "series";

    /** A sender can claim any number, so few are looked up at first, and more only while all have receipts. */
    private static final int FIRST_LOOKUPS = 64;

    private static final int MOST_LOOKUPS = 1 << 16;

    /** Runs a request that takes documents out of the live ones, after leaving the receipts for them and their numbers. */
    public void remove(Collection<DocumentId> ids, Runnable request) {
        InboxLedger ledger = owner.ledger();
        List<String> numbers = new ArrayList<>();
        summaries
                .reader()
                .fetch(ids, false)
                .forEachRemaining(fetched -> Optional.ofNullable(fetched.document())
                        .map(document -> document.stamp().origin())
                        .filter(Origin::isNumbered)
                        .ifPresent(origin ->
                                numbers.add(ledger.receiptId(keyOf(origin).getBytes(UTF_8), origin.number()))));
        ledger.putNumberReceipts(numbers);
        ledger.remove(ids, request);
    }

    /** Takes all the live documents that open, and gives a sentence for each invitation that has gaps. */
    public List<String> report(List<Summary> live) {
        Map<String, Long> before =
                owner.local().note(SUBJECT, Withheld::readChecked).orElse(Map.of());
        Map<String, Series> all = new TreeMap<>();
        for (Summary document : live) {
            Origin origin = requireNonNull(document.stamp()).origin();
            if (origin.isNumbered()) {
                all.computeIfAbsent(
                                keyOf(origin), key -> new Series(key, origin.sender(), before.getOrDefault(key, 0L)))
                        .add(origin);
            }
        }
        List<Series> open = List.copyOf(all.values());
        for (int lookups = FIRST_LOOKUPS; !open.isEmpty(); lookups = Math.min(MOST_LOOKUPS, 4 * lookups)) {
            open = checkNext(open, lookups);
        }
        Map<String, Long> checked =
                all.values().stream().collect(Collectors.toMap(series -> series.key, series -> series.checked));
        if (!checked.equals(before)) {
            owner.local()
                    .keepNote(
                            SUBJECT,
                            out -> out.list(
                                    checked.entrySet(),
                                    (each, series) ->
                                            each.string(series.getKey()).i64(series.getValue())));
        }
        return all.values().stream()
                .filter(series -> series.gaps > 0)
                .collect(Collectors.groupingBy(
                        series -> series.sender.name(), TreeMap::new, Collectors.summingLong(series -> series.gaps)))
                .entrySet()
                .stream()
                .map(gaps ->
                        ("The inbox lacks at least %s of the documents that the invitation '%s' has numbered. The service"
                                        + " withholds or has lost them, or they do not open; ask the sender to send them again.")
                                .formatted(gaps.getValue(), gaps.getKey()))
                .toList();
    }

    static Map<String, Long> readChecked(Decoder in) {
        Map<String, Long> checked = new HashMap<>();
        in.list(each -> Map.entry(each.string(), each.i64(0, Long.MAX_VALUE / 2)))
                .forEach(each -> checked.put(each.getKey(), each.getValue()));
        return checked;
    }

    /** Looks up the next absent numbers of each series, and returns the series that have more and no gap so far. */
    private List<Series> checkNext(List<Series> open, int lookups) {
        InboxLedger ledger = owner.ledger();
        Map<Series, long[]> absent = new LinkedHashMap<>();
        open.forEach(series -> absent.put(series, series.absent().limit(lookups).toArray()));
        Function<Series, List<String>> ids = series -> Arrays.stream(requireNonNull(absent.get(series)))
                .mapToObj(number -> ledger.receiptId(series.key.getBytes(UTF_8), number))
                .toList();
        Set<String> unexplained = ledger.withoutReceipt(
                open.stream().flatMap(series -> ids.apply(series).stream()).toList());
        absent.forEach((series, numbers) -> {
            series.gaps =
                    ids.apply(series).stream().filter(unexplained::contains).count();
            if (series.gaps == 0) {
                series.checked =
                        numbers.length < lookups ? Math.max(series.checked, series.last) : numbers[lookups - 1];
            }
        });
        return open.stream()
                .filter(series -> series.gaps == 0 && series.checked < series.last)
                .toList();
    }

    /** With the invitation's id in it, one sender cannot fill another's gaps. */
    private static String keyOf(Origin origin) {
        return origin.sender().id() + "/" + origin.series();
    }

    /** One run of a sender's numbers. */
    private static final class Series {
        private final String key;
        private final Origin.Sender sender;
        private final Set<Long> present = new HashSet<>();
        private long last;
        private long gaps;

        /** Every number up to this one was seen or has a receipt. The ledger notices if such a document is lost later. */
        private long checked;

        Series(String key, Origin.Sender sender, long checked) {
            this.key = key;
            this.sender = sender;
            this.checked = checked;
        }

        void add(Origin origin) {
            present.add(origin.number());
            last = Math.max(last, origin.last());
        }

        LongStream absent() {
            return LongStream.rangeClosed(checked + 1, last).filter(number -> !present.contains(number));
        }
    }
}
