package org.veilsearch.sdk.internal.segment;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.BaseCollection;
import org.veilsearch.sdk.internal.Page;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.inbox.Absorption;
import org.veilsearch.sdk.internal.query.Query;
import org.veilsearch.sdk.internal.query.QueryParser;

/** A full-text collection. */
final class SegmentedCollection extends BaseCollection {
    private final SegmentStore store;
    private final ManifestLog log;
    private final Merger merger;

    SegmentedCollection(Access access, SegmentStore store) {
        super(access);
        this.store = store;
        this.log = new ManifestLog(access, store);
        this.merger = new Merger(store, log);
    }

    @Override
    public AddReport addAll(Iterable<Document> documents, AddOptions options) {
        Outcomes outcomes = new Import(access.owner(), store, log, options).run(documents);
        if (outcomes.count(AddOutcome.Status.ADDED) + outcomes.count(AddOutcome.Status.REPLACED) > 0) {
            mergeAfterWrite().ifPresent(outcomes::warn);
        }
        return outcomes;
    }

    @Override
    public SearchResult search(String query, SearchOptions options) {
        Query parsed = QueryParser.parse(query, access.analyser());
        return log.read(view -> new Searcher(access, store, reader).search(view, parsed, options));
    }

    @Override
    public SearchResult list() {
        return log.read(view -> Searcher.page(view, view.documents().toList(), Page.EVERYTHING, ids -> Map.of()));
    }

    @Override
    public void remove(Collection<String> ids) {
        log.commit(Ids.random(), change -> {
            for (String id : Set.copyOf(ids)) {
                change.removeDocument(change.view().placeOf(id).orElseThrow(() -> noSuchDocument(id)));
            }
            return true;
        });
        // The removal stands, and the next add reports a merge that keeps failing.
        mergeAfterWrite();
    }

    @Override
    public void purge() {
        access.requireOwner();
        merger.purge();
    }

    /** A problem may come of a merge that ran meanwhile, so it counts only if the collection has stood still. */
    @Override
    public Report verify() {
        for (int attempt = 1; ; attempt++) {
            Manifest manifest = log.refresh();
            Report report = new Auditor(access, store, reader).verify(new View(manifest.segments(), store::table));
            if (report.problems().isEmpty()
                    || attempt == 3
                    || log.refresh().mark().equals(manifest.mark())) {
                return report;
            }
        }
    }

    @Override
    public Report reindex() {
        return new Reindexer(access.owner(), store, log, reader).run();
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
        return log.read(view -> view.placeOf(idOrName)
                .map(place -> List.of(place.document()))
                .orElseGet(() -> view.withName(idOrName)));
    }

    @Override
    protected List<String> ids() {
        return log.read(view -> view.documents().map(Summary::id).toList());
    }

    @Override
    protected boolean isLive(String id) {
        return log.read(view -> view.placeOf(id).isPresent());
    }

    /** The write is durable by now, so a failure here must not look like its failure. */
    private Optional<String> mergeAfterWrite() {
        try {
            if (!MergePolicy.next(log.held().segments(), store.scheme().maxWeight())
                    .isEmpty()) {
                merger.mergeByTiers();
            }
            return Optional.empty();
        } catch (VeilsearchException e) {
            return Optional.of("Everything is stored, but segments could not be merged: " + e.getMessage());
        }
    }
}
