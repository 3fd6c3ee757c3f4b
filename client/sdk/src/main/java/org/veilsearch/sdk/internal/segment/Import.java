package org.veilsearch.sdk.internal.segment;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Admission;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.text.Analyser;

/** One add to a full-text collection. It fills a segment, commits it, and goes on to the next. */
final class Import {
    private static final int DOCUMENTS_PER_BATCH = 256;

    // What an interruption can cost at most.
    private static final Duration COMMIT_INTERVAL = Duration.ofMinutes(5);
    private static final long COMMIT_BYTES = 1L << 30;

    private final OwnerAccess access;
    private final SegmentStore store;
    private final ManifestLog log;
    private final Analyser analyser;
    private final Outcomes outcomes;
    private final Admission admission;
    private final String lease = Ids.random();
    private SegmentBuilder segment = new SegmentBuilder();
    private long uncommittedBytes;
    private long lastCommit = System.nanoTime();

    Import(OwnerAccess access, SegmentStore store, ManifestLog log, AddOptions options) {
        this.access = access;
        this.store = store;
        this.log = log;
        this.analyser = access.analyser();
        this.outcomes = new Outcomes(options);
        // Loaded now, while a lost race with a merge can still be run again.
        log.read(view -> view.segments().stream().map(view::table).toList());
        this.admission = new Admission(access.keys().identityKey(), log::held, options, outcomes);
    }

    Outcomes run(Iterable<Document> documents) {
        Uploader.Destination destination = new Uploader.Destination(
                access.api(),
                access.epochs(),
                epoch -> new OwnerKeyWrap(access.keys().wrappingKey()),
                lease,
                DOCUMENTS_PER_BATCH);
        try (Uploader<IndexTerms> uploader =
                new Uploader<>(destination, this::analyse, batch -> batch.forEach(this::index))) {
            admission.run(documents, uploader);
        }
        commit();
        return outcomes;
    }

    private Uploader.Indexed<IndexTerms> analyse(Incoming document) {
        return new Uploader.Indexed<>(
                IndexTerms.of(analyser, document.metadata(), document.document().text()), Tags.NONE);
    }

    private void index(Uploader.Result<IndexTerms> uploaded) {
        IndexTerms terms = uploaded.value();
        if (terms == null) {
            admission.failed(uploaded.summary(), uploaded.problem());
            return;
        }
        if (!segment.hasRoom(terms.terms().size(), store.scheme().maxWeight())) {
            commit();
        }
        segment.add(terms.describe(uploaded.summary()), terms.terms());
        uncommittedBytes += uploaded.summary().size();
        if (uncommittedBytes >= COMMIT_BYTES || System.nanoTime() - lastCommit >= COMMIT_INTERVAL.toNanos()) {
            commit();
        }
    }

    private void commit() {
        List<Summary> documents = segment.documents();
        if (!documents.isEmpty()) {
            SegmentStore.Written written = store.write(segment, lease);
            segment = new SegmentBuilder();
            log.commit(lease, change -> settle(change, written, documents)).forEach(Runnable::run);
        }
        uncommittedBytes = 0;
        lastCommit = System.nanoTime();
    }

    /** Decides against the newest state, which other writers may have changed, and returns what to report if it holds. */
    private List<Runnable> settle(Change change, SegmentStore.Written written, List<Summary> inOrder) {
        change.addSegment(written);
        Set<String> waiting = new HashSet<>();
        for (Summary document : inOrder) {
            change.addDocument(document.id());
            waiting.add(document.id());
        }
        List<Runnable> reports = new ArrayList<>();
        for (Summary document : inOrder) {
            View view = change.view();
            Optional<View.Place> sameSource = view.placesOfIdentity(document.identity()).stream()
                    .filter(place -> !waiting.contains(place.document().id()))
                    .findFirst();
            waiting.remove(document.id());
            if (sameSource.isPresent()
                    && document.addsNothingTo(sameSource.get().document())) {
                change.removeDocument(view.placeOf(document.id()).orElseThrow());
                reports.add(() -> admission.storedElsewhere(
                        document, sameSource.get().document().id()));
            } else {
                Optional<View.Place> old =
                        sameSource.or(() -> admission.namesake(document).flatMap(view::placeOf));
                old.ifPresent(change::removeDocument);
                reports.add(() -> admission.stored(document, old.isPresent()));
            }
        }
        return reports;
    }
}
