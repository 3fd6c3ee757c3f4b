package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.ObjectId;

/** The next manifest in the making, and what the service must then keep and release. */
final class Change {
    private final View base;
    private final Instant now;
    private final Map<ObjectId, Segment> segments = new LinkedHashMap<>();
    private final Map<ObjectId, SegmentWriter.Written> written = new HashMap<>();
    private final List<String> claimedDocuments = new ArrayList<>();
    private final List<String> releasedDocuments = new ArrayList<>();
    private final List<Segment> releasedSegments = new ArrayList<>();
    private final List<String> keptDocuments = new ArrayList<>();
    private final Map<String, String> revisions = new HashMap<>();
    private boolean changed;

    Change(View base, Instant now) {
        this.base = base;
        this.now = now;
        base.segments().forEach(segment -> segments.put(segment.id(), segment));
    }

    /** The collection as it is before this change. */
    View base() {
        return base;
    }

    void addSegment(SegmentWriter.Written added) {
        segments.put(added.segment().id(), added.segment());
        written.put(added.segment().id(), added);
        changed = true;
    }

    /** Has the service keep an uploaded document. One that is never claimed goes when its lease ends. */
    void claim(DocumentId id) {
        claimedDocuments.add(id.hex());
    }

    /** Returns whether the base or an added segment had the document. */
    boolean remove(DocumentId id) {
        return hideInAdded(id, now)
                || base.placeOf(id)
                        .map(place -> {
                            releasedDocuments.add(id.hex());
                            hide(place.segment().id(), place.number(), now);
                            return true;
                        })
                        .orElse(false);
    }

    /** Makes a document of the base, or a claimed one, an earlier version. */
    void keepAsVersion(DocumentId id) {
        remove(id);
        releasedDocuments.add(id.hex());
        keptDocuments.add(id.hex());
    }

    /** Hides a document of the base, which an added segment has anew, with the record in an uploaded revision. */
    void revise(View.Place old, DocumentId revision) {
        claim(revision);
        revisions.put(old.document().id(), revision.hex());
        hide(old.segment().id(), old.number(), now);
    }

    /**
     * Puts new segments in place of old ones, and carries over the removals that were committed while they were built.
     * Returns false, with nothing changed, if another writer has replaced one of the old segments.
     */
    boolean swap(List<Segment> old, List<SegmentWriter.Written> rebuilt) {
        if (!old.stream().map(Segment::id).allMatch(segments::containsKey)) {
            return false;
        }
        rebuilt.forEach(this::addSegment);
        for (Segment was : old) {
            Segment is = dropSegment(was.id());
            is.removed().stream()
                    .filter(number -> !was.removed().get(number))
                    .forEach(number ->
                            hideInAdded(base.table(is).document(number).documentId(), is.removedSince()));
        }
        return true;
    }

    /** Has a new manifest written, though it lists the same. */
    void touch() {
        changed = true;
    }

    boolean isEmpty() {
        return !changed;
    }

    List<Segment> segments() {
        return List.copyOf(segments.values());
    }

    Collection<SegmentWriter.Written> written() {
        return written.values();
    }

    Messages.ObjectIds added() {
        return new Messages.ObjectIds(
                objectIds(written.values().stream()
                        .map(SegmentWriter.Written::segment)
                        .toList()),
                claimedDocuments);
    }

    Messages.ObjectIds released() {
        return new Messages.ObjectIds(objectIds(releasedSegments), releasedDocuments);
    }

    Messages.Succession succession() {
        return new Messages.Succession(revisions, keptDocuments);
    }

    static List<String> objectIds(List<Segment> segments) {
        return segments.stream()
                .flatMap(segment -> segment.objects().stream())
                .map(object -> object.id().hex())
                .toList();
    }

    private boolean hideInAdded(DocumentId id, Instant time) {
        for (SegmentWriter.Written added : written.values()) {
            Integer number = added.numbers().get(id);
            if (number != null) {
                hide(added.segment().id(), number, time);
                return true;
            }
        }
        return false;
    }

    private void hide(ObjectId segment, int number, Instant time) {
        Segment rest = requireNonNull(segments.get(segment)).without(number, time);
        segments.put(segment, rest);
        changed = true;
        if (rest.liveCount() == 0) {
            dropSegment(segment);
        }
    }

    private Segment dropSegment(ObjectId id) {
        Segment dropped = requireNonNull(segments.remove(id));
        if (written.remove(id) == null) {
            releasedSegments.add(dropped);
        }
        changed = true;
        return dropped;
    }
}
