package org.veilsearch.service.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.stereotype.Component;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Bearer tokens. They are 256 random bits, so a plain hash is enough to store. */
@Component
public final class Tokens {
    private static final String UNEXPIRED = " AND (expires_at IS NULL OR expires_at > ?)";

    private final Catalog catalog;
    private final CollectionTable collections;
    private final AdminToken admin;
    private final Optional<AdminToken> metrics;

    Tokens(Catalog catalog, CollectionTable collections, AdminToken admin, Settings settings) {
        this.metrics = Optional.ofNullable(settings.metricsToken())
                .map(token -> new AdminToken(SecretBytes.copyOf(token.getBytes(UTF_8))));
        this.catalog = catalog;
        this.collections = collections;
        this.admin = admin;
    }

    /** Issues a grant's token, in the transaction that stores the grant. It ends with the grant, and in no other way. */
    public Messages.IssuedToken issueForGrant(StoredCollection collection, String grant) {
        return insert(collection, new Messages.NewToken(Role.READER, "", null), grant);
    }

    Optional<Caller> holder(String token) {
        byte[] hash = hash(token);
        if (admin.hasHash(hash)) {
            return Optional.of(Caller.ADMIN);
        } else if (metrics.filter(known -> known.hasHash(hash)).isPresent()) {
            return Optional.of(Caller.METRICS);
        }
        String sql =
                "SELECT role, token.id, collection.id, name, label, grant_id, reader_grant.created_at, scope, expires_at FROM token"
                        + " JOIN collection ON collection.id = token.collection_id"
                        + " LEFT JOIN reader_grant ON reader_grant.id = grant_id WHERE hash = ?" + UNEXPIRED;
        return catalog.find(sql, (row, n) -> readCaller(row), HexFormat.of().formatHex(hash), catalog.now());
    }

    Messages.IssuedToken issue(StoredCollection collection, Caller issuer, Messages.NewToken request) {
        ServiceException.require(
                request.expiresAt() == null || request.expiresAt() > catalog.now(),
                "The token would have expired already; give a later time");

        ServiceException.require(
                request.role() != Role.OWNER
                        || issuer.admin()
                        || Objects.requireNonNullElse(request.expiresAt(), Caller.NEVER) <= issuer.expiresAt(),
                "An owner's token cannot outlast the one that issues it; give an earlier expiry, or ask the admin");
        return collections.compute(collection, () -> insert(collection, request, null));
    }

    List<Messages.TokenSummary> list(StoredCollection collection) {
        String sql = "SELECT id, role, label, created_at, COALESCE(expires_at, 0) AS expires_at FROM token"
                + " WHERE collection_id = ? AND grant_id IS NULL" + UNEXPIRED + " ORDER BY created_at, id";
        return catalog.query(
                sql, new DataClassRowMapper<>(Messages.TokenSummary.class), collection.id(), catalog.now());
    }

    void revoke(StoredCollection collection, String id) {
        String sql = "DELETE FROM token WHERE collection_id = ? AND id = ? AND grant_id IS NULL";
        collections.write(collection, () -> catalog.update(sql, collection.id(), id));
    }

    private Messages.IssuedToken insert(
            StoredCollection collection, Messages.NewToken request, @Nullable String grant) {
        String id = Ids.random();
        String token = Ids.newToken();
        String role = request.role().name();
        String hash = HexFormat.of().formatHex(hash(token));
        String sql = "INSERT INTO token VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
        catalog.update(
                sql, id, hash, collection.id(), role, request.label(), catalog.now(), request.expiresAt(), grant);
        return new Messages.IssuedToken(id, token);
    }

    private static Caller readCaller(ResultSet row) throws SQLException {
        String grant = row.getString(6);
        return new Caller(
                row.getString(2),
                row.getString(5),
                false,
                Map.of(row.getString(4), Role.valueOf(row.getString(1))),
                Optional.of(new CollectionId(row.getString(3))),
                grant == null
                        ? Optional.empty()
                        : Optional.of(new Caller.Grant(grant, row.getLong(7), Catalog.bytes(row, 8))),
                row.getObject(9) == null ? Caller.NEVER : row.getLong(9));
    }

    private static byte[] hash(String token) {
        return Primitives.sha256().digest(token.getBytes(UTF_8));
    }
}
