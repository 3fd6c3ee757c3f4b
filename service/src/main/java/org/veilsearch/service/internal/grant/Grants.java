package org.veilsearch.service.internal.grant;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.pre.ReEncryptionKey;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.access.EndedAccess;
import org.veilsearch.service.internal.access.Tokens;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKinds;

/** The grants of collections, and their keys in each epoch. */
@Component
public record Grants(
        Catalog catalog,
        CollectionTable collections,
        Epochs epochs,
        Capsules capsules,
        Tokens tokens,
        EndedAccess ended,
        CollectionKinds kinds) {
    /** A grant expires with its token. */
    private static final String EXPIRED =
            "EXISTS (SELECT 1 FROM token WHERE grant_id = reader_grant.id AND expires_at <= ?)";

    /** What the caller may see, if it reads under a grant. */
    public Optional<Recipient> recipient(StoredCollection collection, Caller caller) {
        return caller.grant()
                .map(grant -> new Recipient(collection, grant, kinds.of(collection.scheme()), catalog, capsules));
    }

    /** A repeat replaces the grant, since its token cannot be shown again. */
    Messages.IssuedToken create(StoredCollection collection, Caller issuer, String id, GrantMessages.NewGrant grant) {
        kinds.of(collection.scheme()).requireScope(collection, grant.scope());
        return collections.compute(collection, () -> {
            Epochs.Current current = epochs.require(collection, grant.epoch());
            if (epochs.isRotating(collection)) {
                throw Epochs.stale(collection);
            }
            delete(collection, id);
            byte[] forOwner = grant.keys().forOwner();
            String sql = "INSERT INTO reader_grant VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
            int added = catalog.update(sql, id, collection.id(), catalog.now(), grant.scope(), forOwner);
            ServiceException.require(added == 1, "The grant's id is taken; give it a new random one");
            addKeys(id, current, grant.keys());
            return tokens.issueForGrant(collection, issuer, id);
        });
    }

    /** Revoking and renewing are one step with the new epoch, so no crash leaves a revoked grant's keys in force. */
    void startEpoch(StoredCollection collection, GrantMessages.NewEpoch next) {
        Epochs.capsuleKey(next.capsuleKey());
        Epochs.Current started = Epochs.Current.of(next.number(), next.capsuleKey());
        collections.writeOnce(collection, next.id(), () -> {
            Epochs.Current ending = epochs.requireCurrent(collection, next.number() - 1);
            ServiceException.require(
                    ending.isShareable() == started.isShareable() && ending.hasWraps() == started.hasWraps(),
                    "Each epoch of a shareable collection has a capsule key, and no other epoch does");
            ended.end(collection.id(), next.revoked());
            catalog.update(
                    "DELETE FROM reader_grant WHERE collection_id = ? AND " + EXPIRED, collection.id(), catalog.now());
            Set<String> remaining = list(collection).stream()
                    .map(GrantMessages.GrantSummary::id)
                    .collect(Collectors.toSet());
            if (!remaining.equals(next.renewed().keySet())) {
                throw Epochs.stale(collection);
            }
            next.renewed().forEach((id, keys) -> {
                catalog.update("UPDATE reader_grant SET for_owner = ? WHERE id = ?", keys.forOwner(), id);
                addKeys(id, started, keys);
            });
            epochs.advance(collection, next);
            epochs.forgetUnusedKeys(collection);
        });
    }

    List<GrantMessages.GrantSummary> list(StoredCollection collection) {
        String sql = "SELECT id, created_at, for_owner FROM reader_grant WHERE collection_id = ? AND NOT " + EXPIRED
                + " ORDER BY created_at, id";
        return catalog.query(
                sql,
                (row, n) -> new GrantMessages.GrantSummary(row.getString(1), row.getLong(2), Catalog.bytes(row, 3)),
                collection.id(),
                catalog.now());
    }

    GrantMessages.RecipientKeys keysOf(StoredCollection collection, Caller.Grant grant) {
        String sql = "SELECT for_recipient FROM grant_key JOIN reader_grant ON id = grant_id"
                + " WHERE collection_id = ? AND grant_id = ? ORDER BY epoch";
        return new GrantMessages.RecipientKeys(
                catalog.query(sql, (row, n) -> Catalog.bytes(row, 1), collection.id(), grant.id()));
    }

    private void addKeys(String id, Epochs.Current epoch, GrantMessages.GrantKeys keys) {
        if (epoch.hasWraps()) {
            ServiceException.require(
                    keys.reEncryptionKey().length == 0, "A grant of keyword wraps has no re-encryption key");
        } else {
            ReEncryptionKey key = ReEncryptionKey.decode(SecretBytes.copyOf(keys.reEncryptionKey()));
            ServiceException.require(
                    epoch.capsuleKey().filter(key::isFrom).isPresent(),
                    "A grant needs a shareable collection, and a re-encryption key from the epoch's capsule key");
        }
        String sql = "INSERT INTO grant_key VALUES (?, ?, ?, ?)";
        catalog.update(sql, id, epoch.number(), keys.reEncryptionKey(), keys.forRecipient());
    }

    private void delete(StoredCollection collection, String id) {
        catalog.update("DELETE FROM reader_grant WHERE collection_id = ? AND id = ?", collection.id(), id);
    }
}
