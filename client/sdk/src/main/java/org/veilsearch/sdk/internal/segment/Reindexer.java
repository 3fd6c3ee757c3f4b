package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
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
import org.veilsearch.sdk.internal.document.Pin;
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
                log.restart(damaged.getAsLong(), writer.lease(), write(listedByService(), Map.of(), writer, tally));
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
        List<Pin> pins = tableless.isEmpty() ? view.pins(old.get(0)) : unlisted(view, tableless);
        Tally step = new Tally();
        try (SegmentWriter writer = new SegmentWriter(access, format)) {
            List<SegmentWriter.Written> written = write(pins, listed, writer, step);
            if (log.commit(
                    writer.lease(),
                    change -> (tableless.isEmpty() || change.segments().equals(view.segments()))
                            && change.swap(old, written))) {
                written.forEach(each -> done.add(each.segment().id()));
                tally.add(step);
                int expected = old.stream().mapToInt(Segment::liveCount).sum();
                if (pins.size() != expected) {
                    tally.report("The service listed %s documents for segments that had %s"
                            .formatted(pins.size(), expected));
                }
            }
        }
        return true;
    }

    private List<Pin> listedByService() {
        return access.api().liveDocuments().stream().map(Pin::loose).toList();
    }

    /** The service's documents that are in no other segment's table. */
    private List<Pin> unlisted(View view, List<Segment> tableless) {
        Set<DocumentId> elsewhere = view.segments().stream()
                .filter(segment -> !tableless.contains(segment))
                .flatMap(segment -> IntStream.range(0, segment.documents())
                        .mapToObj(number -> view.table(segment).document(number).documentId()))
                .collect(Collectors.toSet());
        Set<DocumentId> liveElsewhere = view.segments().stream()
                .filter(segment -> !tableless.contains(segment))
                .flatMap(view::documents)
                .map(Summary::documentId)
                .collect(Collectors.toSet());
        // A row marked as removed means that the document is gone, unless an update moved it to another segment.
        return listedByService().stream()
                .filter(pin -> !(pin.revision() == null ? elsewhere : liveElsewhere).contains(pin.id()))
                .toList();
    }

    private List<SegmentWriter.Written> write(
            List<Pin> pins, Map<DocumentId, Summary> listed, SegmentWriter writer, Tally tally) {
        List<SegmentWriter.Written> written = new ArrayList<>();
        Map<DocumentId, Pin> unread = new HashMap<>();
        pins.forEach(pin -> unread.put(pin.id(), pin));
        tally.add(reader.visit(pins, true, document -> {
            written.addAll(writer.add(IndexedDocument.of(access.analyser(), document)));
            unread.remove(document.summary().documentId());
        }));
        reader.fetchPinned(unread.values(), false)
                .forEachRemaining(fetched -> Optional.ofNullable(fetched.document())
                        .map(OpenDocument::record)
                        .or(() -> Optional.ofNullable(listed.get(fetched.id())).map(DocumentRecord::of))
                        .map(left -> IndexedDocument.withoutText(left, requireNonNull(unread.get(fetched.id()))))
                        .ifPresent(left -> written.addAll(writer.add(left))));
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
