package org.veilsearch.sdk.internal.segment;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Ids;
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
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.Absorption;
import org.veilsearch.sdk.internal.collection.BaseCollection;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.query.BuiltQuery;
import org.veilsearch.sdk.internal.query.Condition;

/** A full-text collection. */
final class SegmentedCollection extends BaseCollection {
    private static final Logger LOG = LoggerFactory.getLogger(SegmentedCollection.class);
    /** Of each segment, in alphabetical order. */
    private static final int COMPLETIONS_WEIGHED = 2000;

    private final SegmentStore store;
    private final ManifestLog log;
    private final Merger merger;
    /** One thread merges for all. */
    private final Semaphore merging = new Semaphore(1);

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
    public SearchResult search(Query query, SearchOptions options) {
        Condition parsed = BuiltQuery.read(query, access.analyser());
        return log.read(view -> new Searcher(access, store, reader).search(view, parsed, options));
    }

    @Override
    public List<String> complete(String start, int limit) {
        List<String> words = access.analyser().words(start);
        if (words.size() != 1) {
            return List.of();
        }
        Map<String, Long> counts = new TreeMap<>();
        for (Dictionary dictionary : log.read(view -> view.segments().stream()
                .map(each -> view.table(each).dictionary())
                .toList())) {
            dictionary
                    .startingWith(words.get(0))
                    .limit(COMPLETIONS_WEIGHED)
                    .forEach(word -> counts.merge(word, (long) dictionary.count(word), Long::sum));
        }
        return counts.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .limit(limit)
                .map(Map.Entry::getKey)
                .toList();
    }

    @Override
    public SearchResult list(SearchOptions page) {
        return log.read(view -> {
            Selection all = new Selection();
            view.segments().forEach(segment -> all.add(view.table(segment), segment.live()));
            return Searcher.page(view, all, page.withSnippets(false), ids -> Map.of());
        });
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
    public Report verify(ProgressListener listener) {
        for (int attempt = 1; ; attempt++) {
            Manifest manifest = log.refresh();
            View view = new View(manifest.segments(), store::table);
            Report report = new Auditor(access, store, reader.telling(listener, view.size())).verify(view);
            if (report.problems().isEmpty()
                    || attempt == 3
                    || log.refresh().mark().equals(manifest.mark())) {
                return report;
            }
        }
    }

    @Override
    public Report reindex(
            ProgressListener listener) { // The manifest may be damaged, and so cannot say how many there are.
        return new Reindexer(access.owner(), store, log, reader.telling(listener, -1)).run();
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
        if (!merging.tryAcquire()) {
            return Optional.empty();
        }
        try {
            if (!MergePolicy.next(log.held().segments(), store.scheme().maxWeight())
                    .isEmpty()) {
                merger.mergeByTiers();
            }
            return Optional.empty();
        } catch (VeilsearchException e) {
            LOG.warn("The segments of '{}' could not be merged: {}", name(), e.getMessage());
            return Optional.of("Everything is stored, but segments could not be merged: " + e.getMessage());
        } finally {
            merging.release();
        }
    }
}
