package org.veilsearch.sdk.internal.segment;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.add.AddQueue;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.collection.Absorption;
import org.veilsearch.sdk.internal.collection.BaseCollection;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.document.Summary;

/** A full-text collection. */
final class SegmentedCollection extends BaseCollection {

    private static final int VERIFY_ATTEMPTS = 3;

    private final SegmentFormat format;
    private final ManifestLog log;
    private final Upkeep upkeep;
    private final AddQueue adds = new AddQueue(this::runAdds);

    SegmentedCollection(Access access, SegmentFormat format, Timing timing) {
        super(access);
        this.format = format;
        this.log = new ManifestLog(access, timing);
        this.upkeep = new Upkeep(access, format, log, timing);
    }

    @Override
    public AddReport addAll(Iterable<Document> documents, AddOptions options) {
        AddCall call = new AddCall(documents, access.owner().keys().identityKey(), options);
        adds.run(call);
        Outcomes outcomes = call.outcomes();
        if (outcomes.count(AddOutcome.Status.ADDED) + outcomes.count(AddOutcome.Status.REPLACED) > 0) {
            upkeep.afterWrite().ifPresent(outcomes::warn);
        }
        return outcomes;
    }

    @Override
    public SearchResult search(Query query, SearchOptions options) {
        return log.read(view -> format.search(view, query, options));
    }

    @Override
    public List<String> complete(String start, int limit) {
        List<String> words = access.analyser().words(start);
        return log.read(view -> {
            Vocabulary vocabulary = format.vocabulary(view);
            return words.size() == 1 ? vocabulary.complete(words.get(0), limit) : List.of();
        });
    }

    @Override
    public SearchResult list(SearchOptions page) {
        return readTables(view -> {
            TopHits all = new TopHits(view, page.withSnippets(false), ResultPage.byDate(page, "A list"));
            view.segments().forEach(segment -> all.addAll(segment, segment.live()));
            return all.page(places -> Map.of());
        });
    }

    @Override
    public StoredDocument read(String id) {
        return log.read(view ->
                        format.read(view, () -> view.placeOf(documentId(id)).orElseThrow(() -> noSuchDocument(id))))
                .orElseGet(() -> super.read(id));
    }

    @Override
    public void remove(Collection<String> ids) {
        log.commit(LeaseId.random(), change -> {
            for (String id : Set.copyOf(ids)) {
                if (!change.remove(documentId(id))) {
                    throw noSuchDocument(id);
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
                Report report = new SegmentVerifier(access, format, reader.telling(listener, view.size())).verify(view);
                if (attempt == VERIFY_ATTEMPTS
                        || (!view.files().discardDamaged()
                                && (report.problems().isEmpty()
                                        || log.refresh().mark().equals(manifest.mark())))) {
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
    public AddReport absorb(DocumentCollection inbox, AddOptions options) {
        return Absorption.run(inbox, this, options, false);
    }

    @Override
    public AddReport absorbAndRemove(DocumentCollection inbox, AddOptions options) {
        return Absorption.run(inbox, this, options, true);
    }

    @Override
    protected void resealIndex() {
        log.reseal();
    }

    @Override
    protected List<Summary> named(String idOrName) {
        return readTables(view -> Optional.of(idOrName)
                .filter(Ids::isId)
                .flatMap(id -> view.placeOf(new DocumentId(id)))
                .map(place -> List.of(place.document()))
                .orElseGet(() -> view.withName(idOrName)));
    }

    @Override
    protected List<DocumentId> ids() {
        return readTables(view -> view.segments().stream()
                .flatMap(view::documents)
                .map(Summary::documentId)
                .toList());
    }

    @Override
    protected boolean isLive(DocumentId id) {
        return readTables(view -> view.placeOf(id).isPresent());
    }

    private <T> T readTables(Function<View, T> reader) {
        return log.read(view -> {
            view.fetchAll(segment -> List.of());
            return reader.apply(view);
        });
    }

    private void runAdds(List<AddCall> calls) {
        try (SegmentTarget target = new SegmentTarget(access.owner(), format, log)) {
            AddPipeline.run(target, calls);
        }
    }
}
