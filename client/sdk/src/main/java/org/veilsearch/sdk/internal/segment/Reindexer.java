package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.CollectionApi;

/** Rebuilds every segment from the stored records and texts. It needs no old index, and no old table either. */
record Reindexer(Access access, SegmentFormat format, ManifestLog log, DocumentReader reader) {
    Report run() {
        Tally tally = new Tally();
        OptionalLong damaged = log.damagedVersion();
        if (damaged.isPresent()) {
            try (SegmentWriter writer = new SegmentWriter(access, format)) {
                log.restart(
                        damaged.getAsLong(),
                        writer.lease(),
                        write(access.api().documentIds(), Map.of(), writer, tally));
            }
            return tally;
        }
        Set<ObjectId> done = new HashSet<>();
        while (log.read(view -> rebuildNext(view, done, tally))) {
            // Each step starts from the newest manifest, which other writers may have changed.
        }
        return tally;
    }

    /** Segments without a table go first and together, since only the others can say which documents are theirs. */
    private boolean rebuildNext(View view, Set<ObjectId> done, Tally tally) {
        List<Segment> tableless = view.segments().stream()
                .filter(segment -> !hasTable(view, segment))
                .toList();
        List<Segment> old = tableless.isEmpty()
                ? view.segments().stream()
                        .filter(segment -> !done.contains(segment.id()))
                        .limit(1)
                        .toList()
                : tableless;
        if (old.isEmpty()) {
            return false;
        }
        Map<DocumentId, Summary> listed = tableless.isEmpty()
                ? view.documents(old.get(0)).collect(Collectors.toMap(Summary::documentId, each -> each))
                : Map.of();
        Set<DocumentId> ids = tableless.isEmpty() ? listed.keySet() : unlisted(view, tableless);
        Tally step = new Tally();
        try (SegmentWriter writer = new SegmentWriter(access, format)) {
            List<SegmentWriter.Written> written = write(ids, listed, writer, step);
            if (log.commit(
                    writer.lease(),
                    change -> (tableless.isEmpty() || change.segments().equals(view.segments()))
                            && change.swap(old, written))) {
                written.forEach(each -> done.add(each.segment().id()));
                tally.add(step);
                int expected = old.stream().mapToInt(Segment::liveCount).sum();
                if (ids.size() != expected) {
                    tally.report(
                            "The service listed %s documents for segments that had %s".formatted(ids.size(), expected));
                }
            }
        }
        return true;
    }

    /** The service's documents that are in no other segment's table. */
    private Set<DocumentId> unlisted(View view, List<Segment> tableless) {
        Set<DocumentId> ids = new HashSet<>(access.api().documentIds());
        view.segments().stream()
                .filter(segment -> !tableless.contains(segment))
                .forEach(segment -> IntStream.range(0, segment.documents())
                        .forEach(number ->
                                ids.remove(view.table(segment).document(number).documentId())));
        return ids;
    }

    private List<SegmentWriter.Written> write(
            Collection<DocumentId> ids, Map<DocumentId, Summary> listed, SegmentWriter writer, Tally tally) {
        List<SegmentWriter.Written> written = new ArrayList<>();
        Set<DocumentId> unread = new HashSet<>(ids);
        tally.add(reader.visit(ids, true, document -> {
            written.addAll(writer.add(IndexedDocument.of(access.analyser(), document.record(), document.text())));
            unread.remove(document.summary().documentId());
        }));
        reader.fetch(unread, false)
                .forEachRemaining(fetched -> Optional.ofNullable(fetched.document())
                        .map(OpenDocument::record)
                        .or(() -> Optional.ofNullable(listed.get(fetched.id())).map(DocumentRecord::of))
                        .ifPresent(left -> written.addAll(writer.add(IndexedDocument.withoutText(left)))));
        written.addAll(writer.flush());
        return written;
    }

    private static boolean hasTable(View view, Segment segment) {
        try {
            return CollectionApi.unless(ErrorCode.UNKNOWN_OBJECT, () -> view.table(segment))
                    .isPresent();
        } catch (DamagedDataException e) {
            return false;
        }
    }
}
