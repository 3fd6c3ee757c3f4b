package org.veilsearch.service.internal.access;

import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.catalog.StoredCollection;

/**
 * Whoever holds a token.
 *
 * @param id names the token in the audit log and for its limits, and is no secret
 * @param account the id of the first in its line of issuers, below the admin. All of one account share its quota
 * @param roles by the collection's name; the admin needs none
 * @param collectionId if present, the only collection of that name for which the role holds
 * @param grant what limits a recipient's token
 * @param expiresAt in milliseconds since 1970
 * @param creator the name under which it may create collections, and own those
 */
public record Caller(
        String id,
        String account,
        String label,
        boolean admin,
        Map<String, Role> roles,
        Optional<CollectionId> collectionId,
        Optional<Grant> grant,
        long expiresAt,
        Optional<String> creator) {
    static final long NEVER = Long.MAX_VALUE;
    static final Caller ADMIN =
            new Caller("admin", "admin", "", true, Map.of(), Optional.empty(), Optional.empty(), NEVER);
    static final Caller METRICS =
            new Caller("metrics", "metrics", "", false, Map.of(), Optional.empty(), Optional.empty(), NEVER);

    /** A caller that is no creator. */
    Caller(
            String id,
            String account,
            String label,
            boolean admin,
            Map<String, Role> roles,
            Optional<CollectionId> collectionId,
            Optional<Grant> grant,
            long expiresAt) {
        this(id, account, label, admin, roles, collectionId, grant, expiresAt, Optional.empty());
    }

    Caller asCreator(Optional<String> name) {
        return new Caller(id, account, label, admin, roles, collectionId, grant, expiresAt, name);
    }

    /** This caller for one request, as the owner of just that collection. */
    Caller owning(String name, CollectionId only) {
        return new Caller(
                id, account, label, admin, Map.of(name, Role.OWNER), Optional.of(only), grant, expiresAt, creator);
    }

    public boolean isCreatorOf(StoredCollection collection) {
        return !collection.creator().isEmpty() && creator.equals(Optional.of(collection.creator()));
    }

    /** Whether the token is an identity provider's, and so is neither in the catalog nor the admin token. */
    boolean isFromProvider() {
        return id.startsWith(OidcTokens.ID_PREFIX);
    }

    public Optional<Role> role(String collection) {
        return admin ? Optional.of(Role.ADMIN) : Optional.ofNullable(roles.get(collection));
    }

    public boolean is(String collection, Role... any) {
        return role(collection)
                .filter(role -> role == Role.ADMIN || Arrays.asList(any).contains(role))
                .isPresent();
    }

    /** Whether the token is for this very collection, and not for a dropped one of the same name. */
    public boolean reaches(StoredCollection collection) {
        return role(collection.name()).isPresent()
                && collectionId.map(collection.id()::equals).orElse(true);
    }

    public boolean owns(StoredCollection collection) {
        return is(collection.name(), Role.OWNER);
    }

    /** Whether the token stands for a device of the owner, which has the keyring. */
    public boolean usesOwnersKeys(StoredCollection collection) {
        return is(collection.name(), Role.OWNER, Role.READER) && grant.isEmpty();
    }

    /** The grant under which a recipient reads. Only the collection's scheme can interpret the scope. */
    public record Grant(String id, long createdAt, byte[] scope) {}
}
