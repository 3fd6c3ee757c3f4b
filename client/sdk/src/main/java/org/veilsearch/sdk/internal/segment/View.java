package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.veilsearch.sdk.internal.document.Known;
import org.veilsearch.sdk.internal.document.Summary;

/** Some segments, seen as one set of live documents. It loads their tables as it needs them. */
record View(List<Segment> segments, Function<Segment, SegmentTable> tables) implements Known {
    SegmentTable table(Segment segment) {
        return tables.apply(segment);
    }

    View only(Predicate<Segment> chosen) {
        return new View(segments.stream().filter(chosen).toList(), tables);
    }

    long size() {
        return segments.stream().mapToLong(Segment::liveCount).sum();
    }

    Stream<Summary> documents() {
        return segments.stream().flatMap(segment -> segment.live().stream().mapToObj(table(segment)::document));
    }

    Optional<Place> placeOf(String id) {
        return find(table -> table.withId(id)).stream().findFirst();
    }

    /** There are several only between adding a document and removing the one that it replaces. */
    List<Place> placesOfIdentity(String identity) {
        return find(table -> table.withIdentity(identity));
    }

    @Override
    public Optional<Summary> withIdentity(String identity) {
        return placesOfIdentity(identity).stream().findFirst().map(Place::document);
    }

    @Override
    public List<Summary> withName(String name) {
        return find(table -> table.withName(name)).stream().map(Place::document).toList();
    }

    private List<Place> find(Function<SegmentTable, List<Integer>> numbers) {
        List<Place> places = new ArrayList<>();
        for (Segment segment : segments) {
            SegmentTable table = table(segment);
            for (int number : numbers.apply(table)) {
                if (!segment.removed().get(number)) {
                    places.add(new Place(segment.id(), number, table.document(number)));
                }
            }
        }
        return places;
    }

    record Place(String segment, int number, Summary document) {}
}
