package org.veilsearch.service.internal.access;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.CreatorMessages;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** The tokens of creators, and which collections they own. */
@Component
record CreatorTokens(Catalog catalog, CollectionTable collections, EndedAccess ended) {
    /** Before a creator's name, it names the account that all its tokens share. */
    static final String ACCOUNT_PREFIX = "creator:";

    Optional<Caller> holder(String token) {
        return catalog.find(
                "SELECT id, creator, expires_at FROM creator_token WHERE hash = ?" + Tokens.UNEXPIRED,
                (row, n) -> new Caller(
                        row.getString(1),
                        ACCOUNT_PREFIX + row.getString(2),
                        row.getString(2),
                        false,
                        Map.of(),
                        Optional.empty(),
                        Optional.empty(),
                        row.getObject(3) == null ? Caller.NEVER : row.getLong(3),
                        Optional.of(row.getString(2))),
                Tokens.storedHash(token),
                catalog.now());
    }

    /**
     * Gives a creator its role in the collection that a request names. Where there is none, it owns one that nobody can
     * have, and so hears that the name is free.
     */
    Caller withRoleIn(String name, Caller caller) {
        if (caller.creator().isEmpty() || caller.admin()) {
            return caller;
        }
        return collections
                .withName(name)
                .map(found -> caller.isCreatorOf(found) ? caller.owning(name, found.id()) : caller)
                .orElseGet(() -> caller.owning(name, CollectionId.random()));
    }

    Messages.IssuedToken issue(String creator, @Nullable Long expiresAt) {
        Tokens.requireUnexpired(expiresAt, catalog.now());
        Messages.IssuedToken issued = new Messages.IssuedToken(Ids.random(), Ids.newToken());
        catalog.writeExclusively(() -> catalog.update(
                "INSERT INTO creator_token VALUES (?, ?, ?, ?, ?)",
                issued.id(),
                Tokens.storedHash(issued.token()),
                creator,
                catalog.now(),
                expiresAt));
        return issued;
    }

    List<CreatorMessages.CreatorToken> list(String creator) {
        return catalog.query(
                "SELECT id, created_at, COALESCE(expires_at, 0) FROM creator_token WHERE creator = ? AND hash IS NOT NULL"
                        + Tokens.UNEXPIRED + " ORDER BY created_at, id",
                (row, n) -> new CreatorMessages.CreatorToken(row.getString(1), row.getLong(2), row.getLong(3)),
                creator,
                catalog.now());
    }

    /** It ends the token in each collection where that has issued something, or where a running request still could. */
    void withdraw(String creator, String id) {
        catalog.writeExclusively(() -> {
            if (catalog.update("UPDATE creator_token SET hash = NULL WHERE creator = ? AND id = ?", creator, id) == 0) {
                throw new ServiceException(
                        ErrorCode.UNKNOWN_OBJECT,
                        "The creator '" + creator + "' has no such token; list them for their ids");
            }
            catalog.query(
                            "SELECT id FROM collection WHERE creator = ? UNION SELECT collection_id FROM token_issuer WHERE issuer_id = ?",
                            (row, n) -> new CollectionId(row.getString(1)),
                            creator,
                            id)
                    .forEach(collection -> ended.end(collection, List.of(id)));
        });
    }

    void give(String creator, StoredCollection collection) {
        collections.write(
                collection,
                () -> catalog.update("UPDATE collection SET creator = ? WHERE id = ?", creator, collection.id()));
    }
}
