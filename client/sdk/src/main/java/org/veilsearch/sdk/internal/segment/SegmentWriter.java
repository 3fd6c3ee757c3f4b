package org.veilsearch.sdk.internal.segment;

import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.internal.access.Access;

/**
 * Fills and flushes segments under one lease, for adding, merging and reindexing alike. Closing it drops what was not
 * committed, and stops any thread that is still filling it.
 */
final class SegmentWriter implements AutoCloseable {
    private final Access access;
    private final SegmentFormat format;
    private final LeaseId lease;
    private final Supplier<SegmentFormat.Builder> builders;
    private final List<SegmentUpload> uploads = new ArrayList<>();
    private final List<DocumentTable.Row> rows = new ArrayList<>();
    private SegmentFormat.@Nullable Builder index;
    private boolean closed;

    SegmentWriter(Access access, SegmentFormat format) {
        this(access, format, LeaseId.random(), format::newBuilder);
    }

    SegmentWriter(Access access, SegmentFormat format, LeaseId lease, Supplier<SegmentFormat.Builder> builders) {
        this.access = access;
        this.format = format;
        this.lease = lease;
        this.builders = builders;
    }

    LeaseId lease() {
        return lease;
    }

    synchronized boolean isEmpty() {
        return rows.isEmpty();
    }

    /** Returns the segment that it had to flush first, if any. */
    synchronized List<Written> add(IndexedDocument document) {
        List<Written> full = List.of();
        while (rows.size() == format.capacity().documents() || !index().tryAdd(document)) {
            full = flush();
        }
        rows.add(document.row());
        return full;
    }

    /** Takes over what is left of another segment. The merge policy has seen to it that it fits. */
    synchronized void addLive(View view, Segment segment) {
        index().addLive(view, segment);
        segment.live().stream().mapToObj(view.table(segment)::row).forEach(rows::add);
    }

    /** Uploads the segment so far, unless it is empty, and starts the next. */
    synchronized List<Written> flush() {
        if (rows.isEmpty()) {
            return List.of();
        }
        SegmentUpload upload = new SegmentUpload(access, lease);
        uploads.add(upload);
        SegmentFormat.Built built;
        try (SegmentFormat.Builder finished = index()) {
            index = null;
            built = finished.finish(upload);
        }
        List<DocumentTable.Row> byNumber = new ArrayList<>(rows);
        Map<DocumentId, Integer> numbers = new HashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            byNumber.set(built.numbers()[i], rows.get(i));
            numbers.put(rows.get(i).summary().documentId(), built.numbers()[i]);
        }
        rows.clear();
        List<StoredObject> objects = Stream.concat(
                        Stream.of(upload.sealed(out -> DocumentTable.write(out, byNumber))), built.objects().stream())
                .toList();
        Segment segment = new Segment(
                built.format(),
                objects,
                upload.key(),
                built.formatKey(),
                byNumber.size(),
                built.weight(),
                new BitSet(),
                Instant.EPOCH);
        return List.of(new Written(segment, numbers, upload));
    }

    @Override
    public synchronized void close() {
        closed = true;
        uploads.forEach(SegmentUpload::discardCopies);
        if (index != null) {
            index.close();
        }
    }

    private SegmentFormat.Builder index() {
        if (closed) {
            throw new CancellationException();
        } else if (index == null) {
            index = builders.get();
        }
        return index;
    }

    /** A segment that is uploaded and not yet committed, with its documents' numbers. */
    record Written(Segment segment, Map<DocumentId, Integer> numbers, SegmentUpload upload) {}
}
