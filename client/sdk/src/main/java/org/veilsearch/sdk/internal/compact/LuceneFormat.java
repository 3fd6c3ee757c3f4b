package org.veilsearch.sdk.internal.compact;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Supplier;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.segment.Vocabulary;

/** Segments that are each one Lucene segment. Every operation opens all of them, so none shows what it is looking for. */
public record LuceneFormat(Access access, Language language) implements SegmentFormat {
    /** Another Lucene, or other fields or stemmers, take another name. Segments of this one are then built again. */
    static final String NAME = "lucene-9.12";

    /**
     * A weight is bytes of index, so a full segment has about 50,000 mails. Larger ones would be searched a little faster,
     * but every client downloads a segment again when a removed document is erased from it.
     */
    static final Capacity FULL = new Capacity(128 << 20, 1 << 16);

    @Override
    public Capacity capacity() {
        return FULL;
    }

    @Override
    public boolean lacksIndex(Segment segment) {
        return !segment.format().equals(NAME);
    }

    @Override
    public boolean isOutdated(Segment segment) {
        return lacksIndex(segment) && !segment.format().equals(DeferredBuilder.FORMAT);
    }

    @Override
    public Optional<Supplier<Builder>> newDeferredBuilder() {
        return Optional.of(DeferredBuilder::new);
    }

    @Override
    public Builder newBuilder() {
        return new LuceneBuilder(this);
    }

    @Override
    public SearchResult search(View view, Query query, SearchOptions options) {
        List<LuceneSegment> segments = openAll(view);
        return LuceneSegment.reading(() -> new LuceneSearch(this, view, segments).run(query, options));
    }

    @Override
    public Vocabulary vocabulary(View view) {
        return new Vocabulary(openAll(view));
    }

    @Override
    public List<String> completeValue(View view, String field, String start, int limit) {
        List<int[]> live = view.segments().stream()
                .map(segment -> segment.live().stream().toArray())
                .toList();
        String folded = access.analyser().whole(start);
        return new HitsByField(view, new FieldColumns(access, view, openAll(view)), live)
                        .commonestFirst(
                                field,
                                value -> (value.folded().isEmpty()
                                                ? access.analyser().whole(value.text())
                                                : value.folded())
                                        .startsWith(folded))
                        .keySet()
                        .stream()
                        .limit(limit)
                        .toList();
    }

    @Override
    public Optional<Function<View.Place, String>> texts(View view) {
        List<LuceneSegment> segments = openAll(view);
        return Optional.of(place -> {
            if (place.table().row(place.number()).textLost()) {
                throw new DamagedDataException("The text of document "
                        + place.document().id() + " was found damaged; get its original, and add it again");
            }
            return segments.get(view.indexOf(place.segment())).text(place.number());
        });
    }

    @Override
    public BiPredicate<Integer, IndexedDocument> checker(View view, Segment segment) {
        return LuceneSegment.reading(
                () -> new LuceneChecker(this, open(view, List.of(segment)).get(0)));
    }

    /** Opens these segments, after building a stand-in for each that lacks an index. */
    List<LuceneSegment> open(View view, List<Segment> segments) {
        StandIns standIns = new StandIns(
                this, view, segments.stream().filter(this::lacksIndex).toList());
        return segments.stream()
                .map(segment -> lacksIndex(segment)
                        ? standIns.open(segment)
                        : LuceneSegment.of(segment, view.files().stored(segment, 1)))
                .toList();
    }

    private List<LuceneSegment> openAll(View view) {
        view.fetchAll(segment -> lacksIndex(segment) ? List.of() : List.of(segment.object(1)));
        return open(view, view.segments());
    }
}
