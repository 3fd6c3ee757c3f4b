package org.veilsearch.sdk.internal.add;

import java.util.List;
import org.veilsearch.sdk.internal.document.Uploader;

/**
 * The last two stages of an add, which differ between full-text collections and inboxes.
 *
 * @param <P> a parcel: some arrivals that are committed together, with whatever indexes them
 */
public interface AddTarget<P> {
    Uploader uploader();

    /** Whether a stored document's record can change. If not, a document that changes one replaces it. */
    boolean canAmend();

    /** The collection's documents as last seen, without asking the service. */
    Holdings holdings();

    /** Indexes the next uploaded batch, on another thread than the caller's. Returns the parcels that are now ready. */
    List<P> index(List<Arrival> batch, boolean last);

    /** Decides on a parcel's arrivals, and makes that durable. */
    Settlement commit(P parcel);
}
