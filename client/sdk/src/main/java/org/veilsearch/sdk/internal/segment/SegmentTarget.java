package org.veilsearch.sdk.internal.segment;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Settlement;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Offer;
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

    /** The new texts of amendments wait in memory, up to so many characters. */
    private static final long COMMIT_CHARS = 8 << 20;

    // What a document's description takes of the heap while it waits for its commit, beside its characters.
    private static final int HEAP_OF_DOCUMENT = 1400;
    private static final int HEAP_OF_VALUE = 48;
    private static final long LEAST_COMMIT_HEAP = 16 << 20;

    private final OwnerAccess owner;
    private final Analyser analyser;
    private final SegmentFormat format;
    private final ManifestLog log;
    private final SegmentWriter writer;
    private final Uploader uploader;
    private final long commitHeap;

    /** The view stays open from one commit to the next, so that no merge by another writer takes its tables away. */
    private @Nullable View held;

    private List<Arrival> waiting = new ArrayList<>();
    private long waitingBytes;
    private long waitingChars;
    private long waitingHeap;
    private long waitingSince = System.nanoTime();

    SegmentTarget(OwnerAccess owner, SegmentFormat format, ManifestLog log) {
        this(owner, format, log, LeaseId.random());
    }

    /** With another writer's lease, it can commit what that writer uploaded. */
    SegmentTarget(OwnerAccess owner, SegmentFormat format, ManifestLog log, LeaseId lease) {
        this.owner = owner;
        this.analyser = owner.analyser();
        this.format = format;
        this.log = log;
        this.writer = new SegmentWriter(owner, format, lease, format::newBuilder);
        this.uploader = uploader(owner, writer.lease());
        // By default this is a third of the heap. A smaller share would make more segments for each search to visit.
        this.commitHeap =
                Math.max(LEAST_COMMIT_HEAP, (long) (owner.local().memory().limit() * 4.0 / 3));
    }

    LeaseId lease() {
        return writer.lease();
    }

    static Uploader uploader(OwnerAccess owner, LeaseId lease) {
        KeyWrap wrap = new OwnerKeyWrap(owner.keys().wrappingKey());
        return new Uploader(
                owner.api(), owner.epochs(), epoch -> wrap, document -> Tags.NONE, lease, DOCUMENTS_PER_BATCH);
    }

    @Override
    public boolean canAmend() {
        return true;
    }

    @Override
    public Optional<Summary> withId(DocumentId id) {
        return lookUp(view -> view.withId(id));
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
                        analyser, incoming.offer().record(), incoming.document().text(), null);
                writer.add(document).forEach(full -> ready.add(parcel(List.of(full))));
                waiting.add(uploaded.indexedAs(document.row().summary()));
                waitingBytes += incoming.summary().size();
                waitingHeap += heapOf(incoming.offer());
            } else {
                waiting.add(arrival);
                waitingHeap += arrival instanceof Arrival.Copy copy ? heapOf(copy.offer()) : 0;
                waitingHeap += arrival instanceof Arrival.Amending amending ? heapOf(amending.offer()) : 0;
                waitingChars += arrival instanceof Arrival.Amending amending && amending.text() != null
                        ? amending.text().length()
                        : 0;
            }
        }
        // Arrivals that need no segment are reported at once, unless they wait behind one that does.
        if (last
                || writer.isEmpty()
                || waiting.size() >= 2 * format.capacity().documents()
                || waitingBytes >= COMMIT_BYTES
                || waitingHeap >= commitHeap
                || waitingChars >= COMMIT_CHARS
                || System.nanoTime() - waitingSince >= COMMIT_INTERVAL.toNanos()) {
            ready.add(parcel(writer.flush()));
        }
        return ready;
    }

    @Override
    public Settlement commit(Parcel parcel) {
        if (parcel.segments.isEmpty()
                && parcel.arrivals.stream()
                        .allMatch(each -> each instanceof Arrival.Copy || each instanceof Arrival.Failed)) {
            return new Settlement(parcel.arrivals, holdings(), true);
        }
        releaseView();
        Settlement committed = log.commit(writer.lease(), change -> {
            Settlement settlement = new Settlement(parcel.arrivals, change.base(), true);
            parcel.segments.forEach(change::addSegment);
            settlement.stored().forEach(document -> change.claim(document.documentId()));
            settlement.needless().forEach(change::remove);
            settlement.replaced().forEach(change::keepAsVersion);
            return settlement;
        });
        if (!committed.amendments().isEmpty()) {
            // A document that has gone meanwhile was amended first, as far as anyone can tell.
            Reviser.run(owner, format, log, committed.amendments(), gone -> {});
        }
        return committed;
    }

    @Override
    public void close() {
        releaseView();
        writer.close();
    }

    private static long heapOf(Offer offer) {
        Summary summary = offer.summary();
        long bytes = (long) HEAP_OF_DOCUMENT
                + summary.name().length()
                + summary.title().length();
        List<List<String>> lists = new ArrayList<>(summary.fields().values());
        lists.addAll(offer.record().fields().values());
        lists.add(offer.record().keywords());
        for (List<String> values : lists) {
            for (String value : values) {
                bytes += HEAP_OF_VALUE + value.length();
            }
        }
        return bytes;
    }

    private Parcel parcel(List<SegmentWriter.Written> segments) {
        Parcel parcel = new Parcel(waiting, segments);
        waiting = new ArrayList<>();
        waitingBytes = 0;
        waitingChars = 0;
        waitingHeap = 0;
        waitingSince = System.nanoTime();
        return parcel;
    }

    private <T> T lookUp(Function<View, T> lookup) {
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
