package org.veilsearch.service.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** Bearer tokens. They are 256 random bits, so a plain hash is enough to store. */
@Component
public final class Tokens {
    private final Catalog catalog;
    private final CollectionTable collections;
    private final AdminToken admin;

    Tokens(Catalog catalog, CollectionTable collections, AdminToken admin) {
        this.catalog = catalog;
        this.collections = collections;
        this.admin = admin;
    }

    Optional<Caller> holder(String token) {
        byte[] hash = hash(token);
        if (admin.hasHash(hash)) {
            return Optional.of(Caller.ADMIN);
        }
        return catalog.find(
                "SELECT role, collection_id, name, label FROM token JOIN collection ON collection.id = collection_id WHERE hash = ?",
                row -> new Caller(Role.valueOf(row.getString(1)), row.getString(2), row.getString(3), row.getString(4)),
                HexFormat.of().formatHex(hash));
    }

    Messages.IssuedToken issue(StoredCollection collection, Messages.NewToken request) {
        String id = Ids.random();
        String token = "vs_"
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(SecretBytes.random(32).expose());
        collections.write(
                collection,
                () -> catalog.update(
                        "INSERT INTO token VALUES (?, ?, ?, ?, ?, ?)",
                        id,
                        HexFormat.of().formatHex(hash(token)),
                        collection.id(),
                        request.role().name(),
                        request.label(),
                        catalog.now()));
        return new Messages.IssuedToken(id, token);
    }

    List<Messages.TokenSummary> list(StoredCollection collection) {
        return catalog.list(
                "SELECT id, role, label, created_at FROM token WHERE collection_id = ? ORDER BY created_at, id",
                row -> new Messages.TokenSummary(
                        row.getString(1), Role.valueOf(row.getString(2)), row.getString(3), row.getLong(4)),
                collection.id());
    }

    void revoke(StoredCollection collection, String id) {
        catalog.write(
                () -> catalog.update("DELETE FROM token WHERE collection_id = ? AND id = ?", collection.id(), id));
    }

    private static byte[] hash(String token) {
        return Primitives.sha256().digest(token.getBytes(UTF_8));
    }
}
