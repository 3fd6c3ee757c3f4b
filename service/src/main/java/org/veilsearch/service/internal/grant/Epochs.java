package org.veilsearch.service.internal.grant;

import java.util.Optional;
import org.springframework.stereotype.Component;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePublicKey;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.service.internal.access.EndedAccess;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** Which epoch a collection is in, and what is left of earlier ones. */
@Component
public record Epochs(Catalog catalog, CollectionTable collections, EndedAccess ended) {
    /** The key of new capsules, if a new collection or epoch names one. It may name the key of keyword wraps instead. */
    public static Optional<PrePublicKey> capsuleKey(byte[] encoded) {
        if (WrapPublicKey.isKindOf(encoded)) {
            WrapPublicKey.decode(encoded);
            return Optional.empty();
        }
        Optional<PrePublicKey> key = encoded.length == 0 ? Optional.empty() : Optional.of(PrePublicKey.decode(encoded));
        ServiceException.require(
                key.isEmpty() || key.get().parameters() == PreParameters.N1024,
                "Capsules use the parameter set " + PreParameters.N1024);
        return key;
    }

    /** Fails unless this is the current epoch, and may be written in. Ask in the transaction that relies on the answer. */
    public Current require(StoredCollection collection, int number) {
        if (ended.isRotationDue(collection.id())) {
            throw new ServiceException(
                    ErrorCode.STALE_EPOCH,
                    ("Someone whose grant has ended knows the keys of '%1$s', and nothing was stored;"
                                    + " ask its owner to run `veilsearch rotate %1$s`")
                            .formatted(collection.name()));
        }
        return requireCurrent(collection, number);
    }

    Current requireCurrent(StoredCollection collection, int number) {
        Current current = current(collection);
        if (current.number != number) {
            throw stale(collection);
        }
        return current;
    }

    /** Whether any capsule, or the manifest, is still of an earlier epoch. */
    public boolean isRotating(StoredCollection collection) {
        int number = current(collection).number;
        return Math.min(oldest("capsule", collection, number), oldest("manifest", collection, number)) < number;
    }

    Current current(StoredCollection collection) {
        return collections.read(
                collection, "epoch_number, capsule_key", (row, n) -> Current.of(row.getInt(1), Catalog.bytes(row, 2)));
    }

    void advance(StoredCollection collection, GrantMessages.NewEpoch next) {
        String sql =
                "UPDATE collection SET epoch_number = ?, epoch = ?, capsule_key = ?, rotation_due = 0 WHERE id = ?";
        catalog.update(sql, next.number(), next.epoch(), next.capsuleKey(), collection.id());
    }

    /**
     * A recipient's keys stay for one more epoch, since an answer that needs them may be on its way. Those of keyword wraps
     * go at once, which tells the recipient to trust no more documents of their epoch.
     */
    void forgetUnusedKeys(StoredCollection collection) {
        String older = " WHERE epoch < ? AND grant_id IN (SELECT id FROM reader_grant WHERE collection_id = ?)";
        Current current = current(collection);
        int number = current.number;
        int capsules = oldest("capsule", collection, number);
        int needed = Math.min(capsules, oldest("manifest", collection, number)) - (current.hasWraps ? 0 : 1);
        catalog.update("UPDATE grant_key SET re_encryption_key = NULL" + older, capsules, collection.id());
        catalog.update("DELETE FROM grant_key" + older, needed, collection.id());
    }

    static ServiceException stale(StoredCollection collection) {
        return new ServiceException(
                ErrorCode.STALE_EPOCH,
                "The keys or grants of '" + collection.name()
                        + "' have changed, and nothing was stored; fetch them, and try again");
    }

    private int oldest(String table, StoredCollection collection, int otherwise) {
        String sql = "SELECT epoch FROM " + table + " WHERE collection_id = ? ORDER BY epoch LIMIT 1";
        return catalog.find(sql, (row, n) -> row.getInt(1), collection.id()).orElse(otherwise);
    }

    /** The epoch that a collection is in. A shareable collection has a capsule key, or else keyword wraps. */
    public record Current(int number, Optional<PrePublicKey> capsuleKey, boolean hasWraps) {
        /** The key has passed {@link Epochs#capsuleKey}. */
        static Current of(int number, byte[] key) {
            boolean hasWraps = WrapPublicKey.isKindOf(key);
            return new Current(number, hasWraps ? Optional.empty() : Epochs.capsuleKey(key), hasWraps);
        }

        boolean isShareable() {
            return hasWraps || capsuleKey.isPresent();
        }
    }
}
