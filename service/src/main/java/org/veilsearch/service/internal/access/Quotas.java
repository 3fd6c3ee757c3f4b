package org.veilsearch.service.internal.access;

import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.DataFolder;
import org.veilsearch.service.internal.ServiceException;
import org.veilsearch.service.internal.Settings;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** How much each token may store. What the owner removes is freed when it is reclaimed. */
@Component
public final class Quotas {
    private final Catalog catalog;
    private final Settings.Bounds limits;
    private final DataFolder data;

    Quotas(Catalog catalog, Settings settings, DataFolder data) {
        this.catalog = catalog;
        this.limits = settings.limits();
        this.data = data;
    }

    /** Call it before an upload is read, and again in its transaction, before its rows go in. */
    public void requireRoom(StoredCollection collection, long bytes) {
        Caller caller = AccessRules.caller();
        boolean sender = !caller.owns(collection);
        long limit = caller.admin() ? 0 : (sender ? limits.senderStorage() : limits.ownerStorage()).toBytes();
        if (limit > 0 && bytes > limit - used(caller)) {
            throw new ServiceException(
                    ErrorCode.QUOTA_EXCEEDED,
                    "This token may store " + limit + " bytes, and this would pass that; ask "
                            + (sender
                                    ? "the owner to take documents out of the inbox"
                                    : "the operator to raise veilsearch.limits.owner-storage"));
        }
    }

    /** Senders leave the last of the disk to the owner, who needs some even to remove. */
    public void requireDisk(StoredCollection collection, long bytes) {
        if (!AccessRules.caller().owns(collection)
                && data.path().toFile().getUsableSpace() - bytes
                        < limits.reservedDisk().toBytes()) {
            throw new ServiceException(
                    ErrorCode.STORAGE_FAILED,
                    "The service's disk is nearly full, and it takes nothing from senders; tell the inbox's owner");
        }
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
}
