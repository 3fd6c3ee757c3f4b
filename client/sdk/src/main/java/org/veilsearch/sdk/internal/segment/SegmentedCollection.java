package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.OriginalReader;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.add.AddQueue;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.collection.Absorption;
import org.veilsearch.sdk.internal.collection.BaseCollection;
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.collection.ReadDocument;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.collection.Updates;
import org.veilsearch.sdk.internal.document.Identities;
import org.veilsearch.sdk.internal.document.Pin;
import org.veilsearch.sdk.internal.document.RecordDraft;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.language.Language;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/** A full-text collection. */
final class SegmentedCollection extends BaseCollection {

    private static final int VERIFY_ATTEMPTS = 3;

    private final SegmentFormat format;
    private final ManifestLog log;
    private final Upkeep upkeep;
    private final AddQueue adds = new AddQueue(this::runAdds);

    SegmentedCollection(Access access, SegmentFormat format, Timing timing) {
        super(
                access,
                access.isOwner()
                        ? access.reader()
                                .knowing(new Identities(access.owner().keys().identityKey()))
                        : access.reader());
        this.format = format;
        this.log = new ManifestLog(access, timing);
        this.upkeep = new Upkeep(access, format, log, timing);
    }

    @Override
    public AddReport addAll(Iterable<Document> documents, AddOptions options) {
        AddCall call = new AddCall(documents, access.owner().keys().identityKey(), options);
        adds.run(call);
        Outcomes outcomes = call.outcomes();
        if (!options.dryRun() && outcomes.haveChangedAnything()) {
            upkeep.afterWrite(adds.isShared()).ifPresent(outcomes::warn);
        }
        return outcomes;
    }

    @Override
    public SearchResult search(Query query, SearchOptions options) {
        return log.read(view -> format.search(view, query, options));
    }

    @Override
    public List<String> complete(String start, int limit) {
        requireLimit(limit);
        List<String> words = access.analyser().words(start);
        return log.read(view -> {
            Vocabulary vocabulary = format.vocabulary(view);
            return words.size() == 1 ? vocabulary.complete(words.get(0), limit) : List.of();
        });
    }

    @Override
    public List<String> completeValue(String field, String start, int limit) {
        requireLimit(limit);
        String name = FieldNames.require(field);
        requireNonNull(start, "The start of the value is null");
        return log.read(view -> format.completeValue(view, name, start, limit));
    }

    @Override
    public SearchResult list(SearchOptions page) {
        if (!page.countBy().isEmpty() || page.sort().flatMap(Sort::field).isPresent()) {
            return search(Query.all(), page.withSnippets(false));
        }
        return readTables(view -> {
            TopHits all = new TopHits(view, page.withSnippets(false), ResultPage.byDate(page, "A list"));
            view.segments().forEach(segment -> all.addAll(segment, segment.live()));
            return all.page(places -> Map.of());
        });
    }

    @Override
    public List<StoredDocument> readAll(List<String> ids) {
        Describer describer = new Describer(access);
        return log.read(view -> format.texts(view)
                        .map(texts -> ids.stream()
                                .map(id -> view.placeOf(documentId(id)).orElseThrow(() -> noSuchDocument(id)))
                                .<StoredDocument>map(place ->
                                        new ReadDocument(describer.describe(place.document()), texts.apply(place)))
                                .toList()))
                .orElseGet(() -> super.readAll(ids));
    }

    @Override
    public List<DocumentInfo> updateAll(Collection<String> ids, DocumentUpdate update) {
        Consumer<RecordDraft> edit = Updates.asEdit(requireNonNull(update, "The update is null"));
        Map<DocumentId, Consumer<RecordDraft>> edits = new HashMap<>();
        ids.forEach(id -> edits.put(documentId(id), edit));
        Map<DocumentId, Summary> updated = Reviser.run(access.owner(), format, log, edits, id -> {
            throw noSuchDocument(id.hex());
        });
        upkeep.afterWrite();
        Describer describer = new Describer(access);
        return ids.stream()
                .map(id -> describer.describe(requireNonNull(updated.get(documentId(id)))))
                .toList();
    }

    @Override
    protected void removeLive(List<DocumentId> ids) {
        log.commit(LeaseId.random(), change -> {
            for (DocumentId id : ids) {
                if (!change.remove(id)) {
                    throw noSuchDocument(id.hex());
                }
            }
            return true;
        });
        // The removal stands, and the next add reports a merge that keeps failing.
        upkeep.afterWrite();
    }

    @Override
    public void purge() {
        access.requireOwner();
        upkeep.purge();
    }

    /** A problem may come of a merge that ran meanwhile, or of the cache, so it counts only if neither has changed. */
    @Override
    public Report verify(ProgressListener listener) {
        for (int attempt = 1; ; attempt++) {
            Manifest manifest = log.refresh();
            try (View view = new View(access, manifest.segments())) {
                Tally report = new SegmentVerifier(access, format, reader.telling(listener, view.size())).verify(view);
                if (attempt == VERIFY_ATTEMPTS
                        || (!view.files().discardDamaged()
                                && (report.problems().isEmpty()
                                        || log.refresh().mark().equals(manifest.mark())))) {
                    verifyVersions().forEach(report::report);
                    return report;
                }
            }
        }
    }

    /** The manifest may be damaged, and so cannot say how many documents there are. */
    @Override
    public Report reindex(ProgressListener listener) {
        return new Reindexer(access.owner(), format, log, reader.telling(listener, -1)).run();
    }

    @Override
    public Report readOriginalsAgain(OriginalReader parser, ProgressListener listener) {
        OwnerAccess owner = access.owner();
        List<Pin> pins = pins();
        return new Rereader(owner, reader.telling(listener, pins.size()), parser, edits -> {
                    Reviser.run(owner, format, log, edits, removedMeanwhile -> {});
                    upkeep.afterWrite();
                })
                .run(pins);
    }

    @Override
    public AddReport absorb(DocumentCollection inbox, AddOptions options) {
        return Absorption.run(inbox, this, options, false);
    }

    @Override
    public AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options) {
        return Absorption.run(inbox, this, options, true);
    }

    @Override
    protected Language language() {
        return format.language();
    }

    @Override
    protected void resealIndex() {
        log.reseal();
    }

    @Override
    protected <T> T lookUp(Function<Holdings, T> lookup) {
        return readTables(lookup::apply);
    }

    @Override
    protected List<Pin> pins() {
        return readTables(view -> view.segments().stream()
                .flatMap(segment -> view.pins(segment).stream())
                .toList());
    }

    @Override
    protected Map<DocumentId, Pin> pinsOf(Collection<DocumentId> ids) {
        return readTables(view -> ids.stream()
                .distinct()
                .flatMap(id -> view.placeOf(id).stream())
                .map(View.Place::pin)
                .collect(Collectors.toMap(Pin::id, pin -> pin)));
    }

    private static void requireLimit(int limit) {
        if (limit < 0) {
            throw new IllegalArgumentException(
                    "A limit cannot be negative; give the number of completions that you want");
        }
    }

    private <T> T readTables(Function<View, T> reader) {
        return log.read(view -> {
            view.fetchAll(segment -> List.of());
            return reader.apply(view);
        });
    }

    @Override
    protected void writeWith(Consumer<AddTarget<?>> work) {
        try (SegmentTarget target = new SegmentTarget(access.owner(), format, log)) {
            work.accept(target);
        }
    }

    StagedAdds stagedAdds() {
        return new StagedAdds(access.owner(), format, log, upkeep);
    }

    private void runAdds(List<AddCall> calls) {
        try (SegmentTarget target = new SegmentTarget(access.owner(), format, log)) {
            AddPipeline.run(target, calls);
        }
    }
}
