package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.protocol.internal.Messages;

/** The next manifest in the making, and what the service must then keep and release. */
final class Change {
    private final SegmentStore store;
    private final Map<String, Segment> segments = new LinkedHashMap<>();
    private final Map<String, SegmentStore.Written> written = new HashMap<>();
    private final Set<String> addedDocuments = new HashSet<>();
    private final List<String> releasedDocuments = new ArrayList<>();
    private final List<String> releasedObjects = new ArrayList<>();
    private boolean changed;

    Change(Manifest base, SegmentStore store) {
        this.store = store;
        base.segments().forEach(segment -> segments.put(segment.id(), segment));
    }

    /** The collection as it is with the changes so far. */
    View view() {
        return new View(List.copyOf(segments.values()), segment -> {
            SegmentStore.Written own = written.get(segment.id());
            return own == null ? store.table(segment) : own.table();
        });
    }

    Optional<Segment> segment(String id) {
        return Optional.ofNullable(segments.get(id));
    }

    void addSegment(SegmentStore.Written segment) {
        segments.put(segment.segment().id(), segment.segment());
        written.put(segment.segment().id(), segment);
        changed = true;
    }

    /** Its documents stay, for another segment to hold. */
    void dropSegment(String id) {
        Segment dropped = requireNonNull(segments.remove(id));
        if (written.remove(id) == null) {
            releasedObjects.addAll(dropped.objects());
        }
        changed = true;
    }

    void addDocument(String id) {
        addedDocuments.add(id);
    }

    /** One that this change adds is simply never claimed, and goes when its lease ends. */
    void removeDocument(View.Place place) {
        String id = place.document().id();
        if (!addedDocuments.remove(id)) {
            releasedDocuments.add(id);
        }
        hide(place);
    }

    /** For a copy of a document that was removed, and released, from another segment. */
    void hide(View.Place place) {
        Segment rest = requireNonNull(segments.get(place.segment())).without(place.number());
        segments.put(rest.id(), rest);
        changed = true;
        if (rest.liveCount() == 0) {
            dropSegment(rest.id());
        }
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

    Collection<SegmentStore.Written> written() {
        return written.values();
    }

    Messages.ObjectIds added() {
        return new Messages.ObjectIds(
                written.values().stream()
                        .flatMap(each -> each.segment().objects().stream())
                        .toList(),
                List.copyOf(addedDocuments));
    }

    Messages.ObjectIds released() {
        return new Messages.ObjectIds(releasedObjects, releasedDocuments);
    }
}
