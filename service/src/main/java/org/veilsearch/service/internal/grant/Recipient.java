package org.veilsearch.service.internal.grant;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.pre.Capsule;
import org.veilsearch.pre.ReEncryptionKey;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;

/** What one grant shows of a collection, for the length of one request. */
public record Recipient(
        StoredCollection collection, Caller.Grant grant, CollectionKind kind, Catalog catalog, Capsules capsules) {
    private static final Logger LOG = LoggerFactory.getLogger(Recipient.class);

    /** Picks the documents in the grant's scope. The grace period of a removed one is for its owner alone. */
    public Set<DocumentId> visibleAmong(List<DocumentId> ids) {
        String sql =
                "SELECT id FROM document WHERE collection_id = ? AND lease_id IS NULL AND released_at IS NULL AND id IN";
        List<DocumentId> stored =
                catalog.listIn(sql, collection.id(), ids, (row, n) -> new DocumentId(row.getString(1)));
        return kind.inScope(collection, grant.scope(), stored);
    }

    /** Gives the key of each of these visible documents for the grant. It is empty if the service has none that is intact. */
    public Function<DocumentId, byte[]> keys(List<DocumentId> visible) {
        if (capsules.epochs().current(collection).hasWraps()) {
            // A wrap is served as it is. It can be large, so only one is held at a time.
            return id -> capsules.find(collection, List.of(id)).getOrDefault(id, new byte[0]);
        }
        // A rotation adds a key before its first capsule, and drops one after its last, so either order can miss one.
        Map<Integer, ReEncryptionKey> byEpoch = reEncryptionKeys();
        Map<DocumentId, byte[]> stored = capsules.find(collection, visible);
        Map<DocumentId, byte[]> keys = new HashMap<>();
        for (DocumentId id : visible) {
            keys.put(id, stored.containsKey(id) ? reEncrypt(id, requireNonNull(stored.get(id)), byEpoch) : new byte[0]);
        }
        return id -> keys.getOrDefault(id, new byte[0]);
    }

    private byte[] reEncrypt(DocumentId id, byte[] stored, Map<Integer, ReEncryptionKey> byEpoch) {
        try {
            SharedKey shared = SharedKey.decode(stored);
            if (!byEpoch.containsKey(shared.epoch())) {
                byEpoch.putAll(reEncryptionKeys());
            }
            ReEncryptionKey key = byEpoch.get(shared.epoch());
            if (key == null) {
                return new byte[0];
            }
            Capsule forRecipient = key.reEncrypt(Capsule.decode(shared.capsule()));
            return new SharedKey(shared.epoch(), forRecipient.encode(), shared.sealedKey()).encode();
        } catch (VeilsearchException e) {
            LOG.error("The capsule of document {} cannot be re-encrypted: {}", id, e.getMessage());
            return new byte[0];
        }
    }

    private Map<Integer, ReEncryptionKey> reEncryptionKeys() {
        Map<Integer, ReEncryptionKey> byEpoch = new HashMap<>();
        try {
            String sql =
                    "SELECT epoch, re_encryption_key FROM grant_key WHERE grant_id = ? AND re_encryption_key IS NOT NULL";
            catalog.query(sql, (row, n) -> Map.entry(row.getInt(1), row.getBytes(2)), grant.id())
                    .forEach(key ->
                            byEpoch.put(key.getKey(), ReEncryptionKey.decode(SecretBytes.copyOf(key.getValue()))));
        } catch (DamagedDataException e) {
            throw new ServiceException(ErrorCode.DAMAGED_OBJECT, "The grant's key is damaged; ask the owner to rotate");
        }
        return byEpoch;
    }
}
