package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.text.Analyser;

/** Rebuilds every segment from the stored records and texts. It needs no old index, and no old table either. */
record Reindexer(Access access, SegmentStore store, ManifestLog log, DocumentReader reader) {
    static final String TEXT_DAMAGED = "its stored text is damaged";

    Report run() {
        OptionalLong damaged = log.damagedVersion();
        if (damaged.isPresent()) {
            Rebuilt rebuilt = new Rebuilt(store);
            Report report = read(access.api().documentIds(), Map.of(), rebuilt);
            log.restart(damaged.getAsLong(), rebuilt.lease, rebuilt.finish());
            return report;
        }
        Tally tally = new Tally();
        Set<String> done = new HashSet<>();
        Stream.generate(() -> log.read(view -> rebuildNext(view, done)))
                .takeWhile(Optional::isPresent)
                .forEach(step -> tally.add(step.get()));
        return tally;
    }

    /** Segments without a table go first and together, since only the others can say which documents are theirs. */
    private Optional<Report> rebuildNext(View view, Set<String> done) {
        List<Segment> tableless = view.segments().stream()
                .filter(segment -> !hasTable(view, segment))
                .toList();
        if (!tableless.isEmpty()) {
            Set<String> ids = new HashSet<>(access.api().documentIds());
            view.segments().stream()
                    .filter(segment -> !tableless.contains(segment))
                    .map(view::table)
                    .forEach(table -> IntStream.range(0, table.size())
                            .forEach(number -> ids.remove(table.document(number).id())));
            return Optional.of(rebuild(
                    tableless,
                    ids,
                    Map.of(),
                    done,
                    (change, written) -> change.segments().equals(view.segments())
                            && Merger.swap(change, tableless, written, (was, is) -> List.of())));
        }
        return view.segments().stream()
                .filter(segment -> !done.contains(segment.id()))
                .findFirst()
                .map(segment -> {
                    Map<String, Summary> live = new View(List.of(segment), view.tables())
                            .documents()
                            .collect(Collectors.toMap(Summary::id, each -> each));
                    return rebuild(
                            List.of(segment),
                            live.keySet(),
                            live,
                            done,
                            (change, written) -> Merger.swap(
                                    change, List.of(segment), written, new Merger(store, log)::removedSince));
                });
    }

    private Report rebuild(
            List<Segment> old,
            Set<String> ids,
            Map<String, Summary> listed,
            Set<String> done,
            BiPredicate<Change, List<SegmentStore.Written>> swap) {
        Rebuilt rebuilt = new Rebuilt(store);
        Tally tally = read(ids, listed, rebuilt);
        List<SegmentStore.Written> written = rebuilt.finish();
        int expected = old.stream().mapToInt(Segment::liveCount).sum();
        if (!log.commit(rebuilt.lease, change -> swap.test(change, written))) {
            return new Tally();
        }
        written.forEach(each -> done.add(each.segment().id()));
        if (ids.size() != expected) {
            tally.report("The service listed %s documents for segments that had %s".formatted(ids.size(), expected));
        }
        return tally;
    }

    /** A document whose text is damaged stays listed and found by what is left of it, because its original may be whole. */
    private Tally read(Collection<String> ids, Map<String, Summary> listed, Rebuilt rebuilt) {
        Analyser analyser = access.analyser();
        Set<String> unread = new HashSet<>(ids);
        Tally tally = reader.visit(ids, true, document -> {
            rebuilt.add(
                    document.summary(),
                    IndexTerms.of(analyser, document.record().metadata(), document.text()));
            unread.remove(document.summary().id());
        });
        reader.fetch(unread, false)
                .forEachRemaining(fetched -> Optional.ofNullable(fetched.document())
                        .map(OpenDocument::record)
                        .or(() -> Optional.ofNullable(listed.get(fetched.id()))
                                .map(summary -> new DocumentRecord(
                                        summary, Map.of(), Map.of(), List.of(), List.of(), new byte[0])))
                        .ifPresent(left -> rebuilt.add(
                                left.summary().withProblem(TEXT_DAMAGED).unlikeAny(),
                                IndexTerms.of(analyser, left.metadata(), ""))));
        return tally;
    }

    private boolean hasTable(View view, Segment segment) {
        try {
            view.table(segment);
            return true;
        } catch (DamagedDataException e) {
            return false;
        } catch (ServiceException e) {
            if (CollectionApi.isRefusal(e, ErrorCode.UNKNOWN_OBJECT)) {
                return false;
            }
            throw e;
        }
    }

    /** New segments, each written as it fills. */
    private static final class Rebuilt {
        final String lease = Ids.random();

        private final SegmentStore store;
        private final List<SegmentStore.Written> written = new ArrayList<>();
        private SegmentBuilder segment = new SegmentBuilder();

        Rebuilt(SegmentStore store) {
            this.store = store;
        }

        void add(Summary document, IndexTerms terms) {
            if (!segment.hasRoom(terms.terms().size(), store.scheme().maxWeight())) {
                finish();
            }
            segment.add(terms.describe(document), terms.terms());
        }

        List<SegmentStore.Written> finish() {
            if (!segment.documents().isEmpty()) {
                written.add(store.write(segment, lease));
                segment = new SegmentBuilder();
            }
            return written;
        }
    }
}
