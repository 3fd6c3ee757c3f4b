package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.NotStored;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.RecordDraft;
import org.veilsearch.sdk.internal.document.Revision;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Uploader;

/**
 * Changes the records of documents, in one commit. Each new record is uploaded as a revision, and the document is indexed
 * anew with it. If another writer has changed one of them first, the edits are made again on what that writer left.
 */
final class Reviser implements AutoCloseable {
    /** A longer text is not sent again with its index. See {@link SegmentFormat#newDeferredBuilder}. */
    private static final int LONGEST_TEXT_INDEXED_AT_ONCE = 16 << 10;

    private static final int UPLOAD_BYTES = 4 << 20;

    private final OwnerAccess owner;
    private final SegmentWriter writer;
    private final SegmentWriter longTextWriter;
    private final Uploader uploader;
    private final List<Pin> pins;
    private final List<Revision> waiting = new ArrayList<>();
    private final List<SegmentWriter.Written> segments = new ArrayList<>();
    private final Map<DocumentId, DocumentId> revisions = new HashMap<>();
    private long waitingBytes;

    private Reviser(OwnerAccess owner, SegmentFormat format, LeaseId lease, List<Pin> pins) {
        this.owner = owner;
        this.writer = new SegmentWriter(owner, format, lease, format::newBuilder);
        this.longTextWriter = format.newDeferredBuilder()
                .map(builders -> new SegmentWriter(owner, format, lease, builders))
                .orElse(writer);
        this.uploader = SegmentTarget.uploader(owner, lease);
        this.pins = pins;
    }

    /** Returns each document as it is now. One that the collection lacks goes to the last argument, which may throw. */
    static Map<DocumentId, Summary> run(
            OwnerAccess owner,
            SegmentFormat format,
            ManifestLog log,
            Map<DocumentId, Consumer<RecordDraft>> edits,
            Consumer<DocumentId> missing) {
        LeaseId lease = LeaseId.random();
        Deque<Reviser> attempts = new ArrayDeque<>();
        Map<DocumentId, Summary> results = new HashMap<>();
        try {
            return log.commit(lease, change -> {
                Map<DocumentId, View.Place> places = new HashMap<>();
                edits.keySet()
                        .forEach(id -> change.base()
                                .placeOf(id)
                                .ifPresentOrElse(place -> places.put(id, place), () -> missing.accept(id)));
                List<Pin> pins = places.values().stream()
                        .map(View.Place::pin)
                        .sorted(Comparator.comparing(pin -> pin.id().hex()))
                        .toList();
                if (attempts.isEmpty() || !attempts.element().pins.equals(pins)) {
                    attempts.forEach(Reviser::close);
                    attempts.clear();
                    Reviser attempt = new Reviser(owner, format, lease, pins);
                    try {
                        attempt.prepare(edits, results);
                    } catch (RuntimeException e) {
                        attempt.close();
                        throw e;
                    }
                    attempts.add(attempt);
                }
                attempts.element().segments.forEach(change::addSegment);
                attempts.element()
                        .revisions
                        .forEach((id, revision) -> change.revise(requireNonNull(places.get(id)), revision));
                return results;
            });
        } catch (NotStored e) {
            throw new VeilsearchException("A document was not changed: " + e.problem());
        } finally {
            attempts.forEach(Reviser::close);
        }
    }

    @Override
    public void close() {
        writer.close();
        longTextWriter.close();
    }

    private void prepare(Map<DocumentId, Consumer<RecordDraft>> edits, Map<DocumentId, Summary> results) {
        owner.reader().fetchInOrder(pins, true).forEachRemaining(fetched -> {
            OpenDocument document = fetched.require();
            RecordDraft draft = new RecordDraft(document.record());
            requireNonNull(edits.get(fetched.id())).accept(draft);
            results.put(fetched.id(), revise(document, draft));
        });
        upload();
        segments.addAll(writer.flush());
        segments.addAll(longTextWriter.flush());
    }

    /** An edit that changes nothing makes no revision. */
    private Summary revise(OpenDocument document, RecordDraft draft) {
        String text = draft.text().orElse(document.text());
        boolean sameText = text.equals(document.text());
        if (sameText && Arrays.equals(draft.build().encode(), document.record().encode())) {
            return document.summary();
        }
        DocumentRecord record = draft.build(document.summary().history().version() + 1);
        waiting.add(new Revision(record, document.textRevised() || !sameText, text));
        waitingBytes += record.encode().length + text.length();
        if (waitingBytes >= UPLOAD_BYTES || waiting.size() == uploader.batchSize()) {
            upload();
        }
        return record.summary();
    }

    private void upload() {
        List<DocumentId> rows = waiting.isEmpty() ? List.of() : uploader.uploadRevisions(waiting);
        for (int i = 0; i < rows.size(); i++) {
            Revision revision = waiting.get(i);
            revisions.put(revision.record().summary().documentId(), rows.get(i));
            segments.addAll((revision.text().length() > LONGEST_TEXT_INDEXED_AT_ONCE ? longTextWriter : writer)
                    .add(IndexedDocument.of(owner.analyser(), revision.record(), revision.text(), rows.get(i))));
        }
        waiting.clear();
        waitingBytes = 0;
    }
}
