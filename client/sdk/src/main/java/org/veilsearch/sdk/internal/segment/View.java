package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.pages.SealedFile;

/** The segments of one manifest, seen as one set of live documents, for one operation. It opens their files as needed. */
public final class View implements Holdings, AutoCloseable {
    private final Access access;
    private final List<Segment> segments;
    private final SegmentFiles files;
    private final Map<ObjectId, DocumentTable> tables = new HashMap<>();

    View(Access access, List<Segment> segments) {
        this.access = access;
        this.segments = segments;
        this.files = new SegmentFiles(access);
    }

    public List<Segment> segments() {
        return segments;
    }

    public SegmentFiles files() {
        return files;
    }

    public DocumentTable table(Segment segment) {
        return tables.computeIfAbsent(
                segment.id(), unused -> new DocumentTable(tableFile(segment).content(), segment.documents()));
    }

    /** Downloads these objects of all segments that have them, in the manifest's order, and opens every table. */
    public void fetchAll(Function<Segment, List<StoredObject>> besideTable) {
        files.download(segments.stream()
                .filter(segment -> !segment.format().equals(FirstFormat.NAME))
                .flatMap(segment -> Stream.concat(Stream.of(segment.object(0)), besideTable.apply(segment).stream()))
                .toList());
        segments.forEach(this::table);
    }

    /** The same segments, in a view that holds their tables open until it is closed itself. */
    View withTablesOpen() {
        fetchAll(segment -> List.of());
        View copy = new View(access, segments);
        copy.files.holdAllOf(files);
        return copy;
    }

    public int indexOf(Segment segment) {
        return IntStream.range(0, segments.size())
                .filter(i -> segments.get(i).id().equals(segment.id()))
                .findFirst()
                .orElseThrow();
    }

    /**
     * Fetches a segment's live documents, and gives them to the reader in the order of their numbers. Damage is an error,
     * unless a reindex has noted it.
     */
    public void readInOrder(Segment segment, ObjIntConsumer<IndexedDocument> reader) {
        DocumentTable table = table(segment);
        DocumentReader documents = access.reader();
        Iterator<DocumentReader.Fetched> fetched = documents.fetchInOrder(pins(segment), true);
        segment.live().stream().forEach(number -> {
            DocumentReader.Fetched next = fetched.next();
            DocumentTable.Row row = table.row(number);
            if (next.document() == null && row.textLost()) {
                DocumentRecord left = Optional.ofNullable(documents
                                .fetchPinned(List.of(row.pin()), false)
                                .next()
                                .document())
                        .map(OpenDocument::record)
                        .orElse(DocumentRecord.of(row.summary()));
                reader.accept(IndexedDocument.withoutText(left, row.pin()), number);
            } else if (next.document() == null
                    && next.fate() != DocumentReader.Fate.MISSING
                    && !(next.failure() instanceof NewerFormatException)) {
                throw new DamagedDataException("Document " + next.id() + " is damaged, so '"
                        + access.profile().name() + "' cannot be indexed from its texts; its owner must "
                        + Manifest.WAY_OUT);
            } else {
                reader.accept(IndexedDocument.of(access.analyser(), next.require()), number);
            }
        });
    }

    Describer describer() {
        return new Describer(access);
    }

    long size() {
        return segments.stream().mapToLong(Segment::liveCount).sum();
    }

    long unindexed() {
        return segments.stream()
                .mapToLong(segment -> table(segment).unindexed(segment.removed()))
                .sum();
    }

    Stream<Summary> documents(Segment segment) {
        return segment.live().stream().mapToObj(table(segment)::document);
    }

    List<Pin> pins(Segment segment) {
        return segment.live().stream()
                .mapToObj(number -> table(segment).row(number).pin())
                .toList();
    }

    @Override
    public Optional<Summary> withId(DocumentId id) {
        return placeOf(id).map(Place::document);
    }

    Optional<Place> placeOf(DocumentId id) {
        return find(DocumentTable.Key.ID, id.hex()).stream().findFirst();
    }

    @Override
    public List<Summary> withIdentity(String identity) {
        return find(DocumentTable.Key.IDENTITY, identity).stream()
                .map(Place::document)
                .toList();
    }

    @Override
    public List<Summary> withName(String name) {
        return find(DocumentTable.Key.NAME, name).stream().map(Place::document).toList();
    }

    @Override
    public void close() {
        files.close();
    }

    private SealedFile tableFile(Segment segment) {
        if (!segment.format().equals(FirstFormat.NAME)) {
            return files.stored(segment, 0);
        }
        return files.derived(segment, "table", out -> DocumentTable.write(out, FirstFormat.fetchRows(access, segment)));
    }

    private List<Place> find(DocumentTable.Key key, String value) {
        List<Place> places = new ArrayList<>();
        for (Segment segment : segments) {
            for (int number : table(segment).find(key, value)) {
                if (!segment.removed().get(number)) {
                    places.add(new Place(segment, table(segment), number));
                }
            }
        }
        return places;
    }

    /** Where a document is. */
    public record Place(Segment segment, DocumentTable table, int number) {
        public Summary document() {
            return table.document(number);
        }

        public Pin pin() {
            return table.row(number).pin();
        }
    }
}
