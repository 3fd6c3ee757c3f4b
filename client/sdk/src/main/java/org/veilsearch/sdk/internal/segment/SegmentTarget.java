package org.veilsearch.sdk.internal.segment;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Settlement;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.text.Analyser;

/** One add to a full-text collection. It fills a segment, commits it, and goes on to the next. */
final class SegmentTarget implements AddTarget<SegmentTarget.Parcel>, Holdings, AutoCloseable {
    private static final int DOCUMENTS_PER_BATCH = 256;

    // An interruption costs at most this much time, or these bytes of originals.
    private static final Duration COMMIT_INTERVAL = Duration.ofMinutes(5);
    private static final long COMMIT_BYTES = 1L << 30;

    private final Analyser analyser;
    private final SegmentFormat format;
    private final ManifestLog log;
    private final SegmentWriter writer;
    private final Uploader uploader;

    /** The view stays open from one commit to the next, so that no merge by another writer takes its tables away. */
    private @Nullable View held;

    private List<Arrival> waiting = new ArrayList<>();
    private long waitingBytes;
    private long waitingSince = System.nanoTime();

    SegmentTarget(OwnerAccess owner, SegmentFormat format, ManifestLog log) {
        this.analyser = owner.analyser();
        this.format = format;
        this.log = log;
        this.writer = new SegmentWriter(owner, format);
        KeyWrap wrap = new OwnerKeyWrap(owner.keys().wrappingKey());
        this.uploader = new Uploader(
                owner.api(), owner.epochs(), epoch -> wrap, document -> Tags.NONE, writer.lease(), DOCUMENTS_PER_BATCH);
    }

    @Override
    public Uploader uploader() {
        return uploader;
    }

    @Override
    public Holdings holdings() {
        return this;
    }

    @Override
    public List<Summary> withIdentity(String identity) {
        return lookUp(view -> view.withIdentity(identity));
    }

    @Override
    public List<Summary> withName(String name) {
        return lookUp(view -> view.withName(name));
    }

    @Override
    public List<Parcel> index(List<Arrival> batch, boolean last) {
        List<Parcel> ready = new ArrayList<>();
        for (Arrival arrival : batch) {
            if (arrival instanceof Arrival.Admitted uploaded) {
                Incoming incoming = uploaded.document();
                IndexedDocument document = IndexedDocument.of(
                        analyser,
                        incoming.record(Tags.NONE),
                        incoming.document().text());
                writer.add(document).forEach(full -> ready.add(parcel(List.of(full))));
                waiting.add(uploaded.indexedAs(document.row().summary()));
                waitingBytes += incoming.summary().size();
            } else {
                waiting.add(arrival);
            }
        }
        // Arrivals that need no segment are reported at once, unless they wait behind one that does.
        if (last
                || writer.isEmpty()
                || waiting.size() >= 2 * format.capacity().documents()
                || waitingBytes >= COMMIT_BYTES
                || System.nanoTime() - waitingSince >= COMMIT_INTERVAL.toNanos()) {
            ready.add(parcel(writer.flush()));
        }
        return ready;
    }

    @Override
    public Settlement commit(Parcel parcel) {
        if (parcel.segments.isEmpty()) {
            return new Settlement(parcel.arrivals, holdings());
        }
        releaseView();
        return log.commit(writer.lease(), change -> {
            Settlement settlement = new Settlement(parcel.arrivals, change.base());
            parcel.segments.forEach(change::addSegment);
            settlement.stored().forEach(document -> change.claim(document.documentId()));
            settlement.removed().forEach(change::remove);
            return settlement;
        });
    }

    @Override
    public void close() {
        releaseView();
        writer.close();
    }

    private Parcel parcel(List<SegmentWriter.Written> segments) {
        Parcel parcel = new Parcel(waiting, segments);
        waiting = new ArrayList<>();
        waitingBytes = 0;
        waitingSince = System.nanoTime();
        return parcel;
    }

    private List<Summary> lookUp(Function<View, List<Summary>> lookup) {
        if (held == null) {
            held = log.read(View::withTablesOpen);
        }
        try {
            return lookup.apply(held);
        } catch (DamagedDataException e) {
            // The log's own reading replaces a damaged file of the cache.
            releaseView();
            return log.read(lookup);
        }
    }

    private void releaseView() {
        if (held != null) {
            held.close();
            held = null;
        }
    }

    /** Some arrivals, and the segment of those that were uploaded, if any were. */
    record Parcel(List<Arrival> arrivals, List<SegmentWriter.Written> segments) {}
}
