package org.veilsearch.service.internal.access;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/** How much each token may store. What the owner removes is freed when it is reclaimed. */
@Component
public final class Quotas {
    private final Catalog catalog;
    private final Settings.Bounds limits;
    private final DataFolder data;

    /** Senders' uploads that this replica is receiving. */
    private final Set<Reservation> arriving = new HashSet<>();

    Quotas(Catalog catalog, Settings settings, DataFolder data) {
        this.catalog = catalog;
        this.limits = settings.limits();
        this.data = data;
    }

    /** Call it before an upload is read, and again in its transaction. Returns what the token has left after it. */
    public long requireRoom(StoredCollection collection, long bytes) {
        Caller caller = AccessRules.caller();
        boolean sender = !caller.owns(collection);
        long limit = caller.admin() ? 0 : (sender ? limits.senderStorage() : limits.ownerStorage()).toBytes();
        long left = (limit > 0 ? limit - used(caller) : Long.MAX_VALUE) - bytes;
        if (left < 0) {
            throw new ServiceException(
                    ErrorCode.QUOTA_EXCEEDED,
                    "This token may store " + limit + " bytes, and this would pass that; ask "
                            + (sender
                                    ? "the owner to take documents out of the inbox"
                                    : "the operator to raise veilsearch.limits.owner-storage"));
        }
        return left;
    }

    /** Senders leave the last of the disk to the owner, who needs some even to remove. */
    public Reservation reserve(StoredCollection collection, long bytes) {
        Caller caller = AccessRules.caller();
        Reservation reservation = new Reservation(collection, caller.id(), bytes);
        long left = requireRoom(collection, bytes);
        if (caller.owns(collection)) {
            return reservation;
        }
        long disk =
                data.path().toFile().getUsableSpace() - limits.reservedDisk().toBytes();
        if (bytes > disk) {
            throw new ServiceException(
                    ErrorCode.STORAGE_FAILED,
                    "The service's disk is nearly full, and it takes nothing from senders; tell the inbox's owner");
        }
        synchronized (arriving) {
            if (arrivingBytes(each -> true) > disk - bytes
                    || arrivingBytes(each -> each.holder.equals(caller.id())) > left) {
                throw ServiceException.busy("Running uploads may take the room that is left");
            }
            arriving.add(reservation);
        }
        return reservation;
    }

    public void requireDocument(long bytes) {
        if (bytes > limits.documentSize().toBytes()) {
            throw new ServiceException(
                    ErrorCode.TOO_LARGE,
                    "A document has up to " + limits.documentSize().toBytes()
                            + " bytes here; split it, or ask the operator to raise veilsearch.limits.document-size");
        }
    }

    private long used(Caller caller) {
        return Stream.of("document", "segment_object")
                .mapToLong(table -> catalog.find(
                                "SELECT SUM(charged) FROM " + table + " WHERE holder = ?",
                                row -> row.getLong(1),
                                caller.id())
                        .orElseThrow())
                .sum();
    }

    private long arrivingBytes(Predicate<Reservation> counted) {
        return arriving.stream().filter(counted).mapToLong(each -> each.bytes).sum();
    }

    /** Room for one upload while it arrives. */
    public final class Reservation implements AutoCloseable {
        private final StoredCollection collection;
        private final String holder;
        private final long bytes;

        private Reservation(StoredCollection collection, String holder, long bytes) {
            this.collection = collection;
            this.holder = holder;
            this.bytes = bytes;
        }

        /** Call it in the upload's transaction, since another replica may have taken the room. */
        public void confirm() {
            requireRoom(collection, bytes);
        }

        @Override
        public void close() {
            synchronized (arriving) {
                arriving.remove(this);
            }
        }
    }
}
