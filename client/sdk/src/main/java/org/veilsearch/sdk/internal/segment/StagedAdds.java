package org.veilsearch.sdk.internal.segment;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.add.AddTarget;
import org.veilsearch.sdk.internal.add.Arrival;
import org.veilsearch.sdk.internal.add.Holdings;
import org.veilsearch.sdk.internal.add.Settlement;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.CollectionApi;

/**
 * An add in two halves, for several machines. Workers {@link #stage} documents: they seal, index and upload them. One
 * client then {@link #commit}s what it chooses, and the service reclaims the rest when its lease ends.
 *
 * <p>The description of each staged segment waits on the service too, sealed. So all that passes between the machines is
 * a {@link Ticket}, which holds no key and no plaintext.
 */
public final class StagedAdds {
    private final OwnerAccess owner;
    private final SegmentFormat format;
    private final ManifestLog log;
    private final Upkeep upkeep;

    StagedAdds(OwnerAccess owner, SegmentFormat format, ManifestLog log, Upkeep upkeep) {
        this.owner = owner;
        this.format = format;
        this.log = log;
        this.upkeep = upkeep;
    }

    public static StagedAdds of(DocumentCollection collection) {
        if (collection instanceof SegmentedCollection fullText) {
            return fullText.stagedAdds();
        }
        throw new VeilsearchException("'" + collection.name()
                + "' is an inbox, which several machines cannot fill with segments; use a compact or hxt collection");
    }

    /** Uploads the documents, and changes nothing that a reader sees. The tickets are to be committed in their order. */
    public List<Ticket> stage(Iterable<Document> documents, AddOptions options) {
        try (SegmentTarget target = new SegmentTarget(owner, format, log)) {
            Staging staging = new Staging(target);
            AddPipeline.run(staging, List.of(new AddCall(documents, owner.keys().identityKey(), options)));
            return staging.tickets;
        }
    }

    /** Decides on a ticket's documents as any add does, and tells the options' listener. A second commit of it fails. */
    public void commit(Ticket ticket, AddOptions options) {
        AddCall call = new AddCall(List.of(), owner.keys().identityKey(), options);
        SegmentTarget.Parcel parcel = StagedParcel.open(owner, ticket, download(ticket), call);
        // Taken for copies of themselves, its documents would be removed.
        if (log.read(view -> parcel.segments().stream()
                .flatMap(written -> written.numbers().keySet().stream())
                .anyMatch(id -> view.placeOf(id).isPresent()))) {
            throw new VeilsearchException("These documents have been committed already; commit each ticket once");
        }
        try (SegmentTarget target = new SegmentTarget(owner, format, log, new LeaseId(ticket.lease))) {
            target.commit(parcel).report();
        }
    }

    /** Merges small segments, as is due after the last commit. Returns a warning if that failed. */
    public Optional<String> finish() {
        return upkeep.afterWrite();
    }

    private byte[] download(Ticket ticket) {
        try (InputStream in = CollectionApi.unless(
                        ErrorCode.UNKNOWN_OBJECT, () -> owner.api().openSegmentObject(new ObjectId(ticket.object), 0))
                .orElseThrow(
                        () -> new VeilsearchException("Uploads waited too long for their commit; run the import again,"
                                + " in smaller parts or with a longer veilsearch.lease on the service"))) {
            return in.readNBytes(ticket.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Names one staged segment's description on the service. */
    public record Ticket(String lease, String object, int length) {}

    /** Indexes as an add does, and uploads each parcel's description where an add would commit it. */
    private final class Staging implements AddTarget<SegmentTarget.Parcel> {
        private final SegmentTarget target;
        private final List<Ticket> tickets = new ArrayList<>();

        Staging(SegmentTarget target) {
            this.target = target;
        }

        @Override
        public Uploader uploader() {
            return target.uploader();
        }

        @Override
        public boolean canAmend() {
            return true;
        }

        @Override
        public Holdings holdings() {
            return target;
        }

        @Override
        public List<SegmentTarget.Parcel> index(List<Arrival> batch, boolean last) {
            return target.index(batch, last);
        }

        /** The settlement only tells the pipeline that it can forget these arrivals. The committing client makes the real one. */
        @Override
        public Settlement commit(SegmentTarget.Parcel parcel) {
            if (!parcel.arrivals().isEmpty()) {
                String lease = target.lease().hex();
                String object = Ids.random();
                byte[] sealed = StagedParcel.seal(owner, lease, object, parcel);
                owner.api().putSegmentObject(new ObjectId(object), target.lease(), Body.binary(sealed));
                parcel.segments().forEach(written -> written.upload().discardCopies());
                tickets.add(new Ticket(lease, object, sealed.length));
            }
            return new Settlement(parcel.arrivals(), Holdings.NONE, true);
        }
    }
}
