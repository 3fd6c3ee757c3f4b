package org.veilsearch.service.internal.access;

import java.util.HashMap;
import java.util.Map;
import org.springframework.stereotype.Component;
import org.springframework.util.unit.DataSize;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.DataFolder;
import org.veilsearch.service.internal.settings.Settings;

/** How much each token may store, together with those that it issued. What the owner removes is freed when it is reclaimed. */
@Component
public final class Quotas {
    private final Catalog catalog;
    private final Settings.Bounds limits;
    private final DataFolder data;

    /** The bytes of the uploads that this replica is receiving from senders, by the sender's id. */
    private final Map<String, Long> arriving = new HashMap<>();

    Quotas(Catalog catalog, Settings settings, DataFolder data) {
        this.catalog = catalog;
        this.limits = settings.limits();
        this.data = data;
    }

    /**
     * Returns what the token has left after an upload, or refuses the upload. Ask before it is read, and again in its
     * transaction, since another replica may have taken the room.
     */
    public long requireRoom(StoredCollection collection, Caller caller, long bytes) {
        if (caller.admin()) {
            return Long.MAX_VALUE - bytes;
        }
        boolean sender = !caller.owns(collection);
        long left = Long.MAX_VALUE - bytes;
        if (sender) {
            left = requireWithin(
                    limits.senderStorage(),
                    caller.id(),
                    bytes,
                    "This token",
                    "the owner to take documents out of the inbox");
        }
        if (!sender || !caller.account().equals(caller.id())) {
            left = Math.min(
                    left,
                    requireWithin(
                            limits.ownerStorage(),
                            caller.account(),
                            bytes,
                            "An owner's token, with all that it issued,",
                            "the operator to raise veilsearch.limits.owner-storage"));
        }
        return left;
    }

    /**
     * Holds room for an upload until the result is closed. Senders leave the last of the disk to the owner, who needs
     * some even to remove.
     */
    public Reservation reserve(StoredCollection collection, Caller caller, long bytes) {
        long left = requireRoom(collection, caller, bytes);
        if (caller.owns(collection)) {
            return () -> {};
        }
        long disk =
                data.path().toFile().getUsableSpace() - limits.reservedDisk().toBytes();
        // An upload lies on the disk twice for a moment: as it arrived, and as a blob.
        if (bytes > disk / 2) {
            throw new ServiceException(
                    ErrorCode.STORAGE_FAILED,
                    "The service's disk is nearly full, and it takes nothing from senders; tell the inbox's owner");
        }
        synchronized (arriving) {
            if (arriving.getOrDefault(caller.id(), 0L) > left) {
                throw new ServiceException(
                        ErrorCode.TOO_MANY_REQUESTS,
                        "Running uploads may take the room that is left; try again in a moment");
            }
            countArriving(caller, bytes);
        }
        return () -> countArriving(caller, -bytes);
    }

    public void requireDocument(long bytes) {
        if (bytes > limits.documentSize().toBytes()) {
            throw new ServiceException(
                    ErrorCode.TOO_LARGE,
                    "A document has up to " + limits.documentSize().toBytes()
                            + " bytes here; split it, or ask the operator to raise veilsearch.limits.document-size");
        }
    }

    private long requireWithin(DataSize quota, String holder, long bytes, String who, String whomToAsk) {
        long limit = quota.toBytes();
        long left = (limit > 0 ? limit - used(holder) : Long.MAX_VALUE) - bytes;
        if (left < 0) {
            throw new ServiceException(
                    ErrorCode.QUOTA_EXCEEDED,
                    who + " may store " + limit + " bytes, and this would pass that; ask " + whomToAsk);
        }
        return left;
    }

    private long used(String holder) {
        String holders =
                " WHERE holder IN (SELECT CAST(? AS TEXT) UNION SELECT id FROM token_issuer WHERE account_id = ?"
                        + " UNION SELECT id FROM creator_token WHERE creator = ?))";
        String creator = holder.startsWith(CreatorTokens.ACCOUNT_PREFIX)
                ? holder.substring(CreatorTokens.ACCOUNT_PREFIX.length())
                : "";
        String sql = "SELECT (SELECT COALESCE(SUM(charged), 0) FROM document" + holders
                + " + (SELECT COALESCE(SUM(charged), 0) FROM segment_object" + holders;
        return catalog.number(sql, holder, holder, creator, holder, holder, creator);
    }

    private void countArriving(Caller sender, long bytes) {
        synchronized (arriving) {
            arriving.merge(sender.id(), bytes, Long::sum);
            arriving.remove(sender.id(), 0L);
        }
    }

    /** Room for one upload while it arrives. Close it once. */
    public interface Reservation extends AutoCloseable {
        @Override
        void close();
    }
}
