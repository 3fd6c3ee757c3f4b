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
import org.veilsearch.protocol.internal.ErrorCode;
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
    /** Ends a condition on tokens. Its argument is the time now. */
    public static final String UNEXPIRED = " AND (expires_at IS NULL OR expires_at > ?)";

    private final Catalog catalog;
    private final CollectionTable collections;
    private final EndedAccess ended;
    private final AdminToken admin;
    private final Optional<AdminToken> metrics;

    Tokens(Catalog catalog, CollectionTable collections, EndedAccess ended, AdminToken admin, Settings settings) {
        this.metrics = Optional.ofNullable(settings.metricsToken())
                .map(token -> new AdminToken(SecretBytes.copyOf(token.getBytes(UTF_8))));
        this.catalog = catalog;
        this.collections = collections;
        this.ended = ended;
        this.admin = admin;
    }

    /** Issues a grant's token, in the transaction that stores the grant. It cannot be withdrawn without the grant. */
    public Messages.IssuedToken issueForGrant(StoredCollection collection, Caller issuer, String grant) {
        return insert(collection, issuer, new Messages.NewToken(Role.READER, "", null), grant);
    }

    Optional<Caller> holder(String token) {
        byte[] hash = hash(token);
        if (admin.hasHash(hash)) {
            return Optional.of(Caller.ADMIN);
        } else if (metrics.filter(known -> known.hasHash(hash)).isPresent()) {
            return Optional.of(Caller.METRICS);
        }
        String sql =
                "SELECT role, token.id, collection.id, name, label, grant_id, reader_grant.created_at, scope, expires_at,"
                        + " COALESCE(account_id, token.id), suspended FROM token"
                        + " LEFT JOIN token_issuer ON token_issuer.id = token.id"
                        + " JOIN collection ON collection.id = token.collection_id"
                        + " LEFT JOIN reader_grant ON reader_grant.id = grant_id WHERE hash = ?" + UNEXPIRED;
        return catalog.find(sql, (row, n) -> readCaller(row), HexFormat.of().formatHex(hash), catalog.now());
    }

    Messages.IssuedToken issue(StoredCollection collection, Caller issuer, Messages.NewToken request) {
        requireUnexpired(request.expiresAt(), catalog.now());

        return collections.compute(collection, () -> insert(collection, issuer, request, null));
    }

    List<Messages.TokenSummary> list(StoredCollection collection) {
        String sql = "SELECT id, role, label, created_at, COALESCE(expires_at, 0) AS expires_at FROM token"
                + " WHERE collection_id = ? AND grant_id IS NULL" + UNEXPIRED + " ORDER BY created_at, id";
        return catalog.query(
                sql, new DataClassRowMapper<>(Messages.TokenSummary.class), collection.id(), catalog.now());
    }

    void revoke(StoredCollection collection, String id) {
        String sql = "SELECT id FROM token WHERE collection_id = ? AND id = ? AND grant_id IS NULL";
        collections.write(
                collection,
                () -> ended.end(
                        collection.id(), catalog.query(sql, (row, n) -> row.getString(1), collection.id(), id)));
    }

    /** Lets the tokens that a restore suspended work again, and returns how many. */
    int resume(StoredCollection collection) {
        String sql = "UPDATE token SET suspended = 0 WHERE collection_id = ? AND suspended = 1" + UNEXPIRED;
        return collections.compute(collection, () -> catalog.update(sql, collection.id(), catalog.now()));
    }

    private Messages.IssuedToken insert(
            StoredCollection collection, Caller issuer, Messages.NewToken request, @Nullable String grant) {
        if (ended.has(collection.id(), issuer.id())) {
            throw new ServiceException(ErrorCode.UNKNOWN_TOKEN, "The token was withdrawn; use another");
        }
        long latest = latestExpiry(issuer, request.role() == Role.SENDER || grant != null);
        long expiry = Objects.requireNonNullElse(request.expiresAt(), latest);
        ServiceException.require(
                expiry <= latest,
                "A token cannot outlast the one that issues it; give an earlier expiry, or ask the admin");

        String id = Ids.random();
        String token = Ids.newToken();
        catalog.update(
                "INSERT INTO token VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
                id,
                storedHash(token),
                collection.id(),
                request.role().name(),
                request.label(),
                catalog.now(),
                expiry == Caller.NEVER ? null : expiry,
                grant);
        if (!issuer.admin()) {
            catalog.update(
                    "INSERT INTO token_issuer VALUES (?, ?, ?, ?)", id, collection.id(), issuer.id(), issuer.account());
        }
        return new Messages.IssuedToken(id, token);
    }

    /** A provider's token is renewed every few minutes, so its expiry does not bind invitations and grants. */
    private static long latestExpiry(Caller issuer, boolean forOutsider) {
        return issuer.admin() || (forOutsider && issuer.isFromProvider()) ? Caller.NEVER : issuer.expiresAt();
    }

    private static Caller readCaller(ResultSet row) throws SQLException {
        if (row.getLong(11) > 0) {
            throw new ServiceException(
                    ErrorCode.FORBIDDEN,
                    ("'%1$s' was restored from a backup, and its tokens, invitations and grants wait for its owner;"
                                    + " ask them to run `veilsearch token %1$s --resume` with the admin token")
                            .formatted(row.getString(4)));
        }
        String grant = row.getString(6);
        return new Caller(
                row.getString(2),
                row.getString(10),
                row.getString(5),
                false,
                Map.of(row.getString(4), Role.valueOf(row.getString(1))),
                Optional.of(new CollectionId(row.getString(3))),
                grant == null
                        ? Optional.empty()
                        : Optional.of(new Caller.Grant(grant, row.getLong(7), Catalog.bytes(row, 8))),
                row.getObject(9) == null ? Caller.NEVER : row.getLong(9));
    }

    static void requireUnexpired(@Nullable Long expiresAt, long now) {
        ServiceException.require(
                expiresAt == null || expiresAt > now, "The token would have expired already; give a later time");
    }

    static String storedHash(String token) {
        return HexFormat.of().formatHex(hash(token));
    }

    private static byte[] hash(String token) {
        return Primitives.sha256().digest(token.getBytes(UTF_8));
    }
}
