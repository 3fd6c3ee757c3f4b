package org.veilsearch.service.internal.access;

import java.util.Optional;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.catalog.StoredCollection;

/**
 * Whoever holds a token.
 *
 * @param collectionId empty for the admin
 * @param collectionName empty for the admin
 * @param grant what limits a recipient's token
 */
public record Caller(
        Role role, String tokenId, String collectionId, String collectionName, String label, Optional<Grant> grant) {
    static final Caller ADMIN = new Caller(Role.ADMIN, "admin", "", "", "", Optional.empty());

    public boolean reaches(StoredCollection collection) {
        return role == Role.ADMIN || collectionId.equals(collection.id());
    }

    public boolean owns() {
        return role == Role.ADMIN || role == Role.OWNER;
    }

    /** Whether it stands for a device of the owner, which has the keyring. */
    public boolean usesOwnersKeys() {
        return owns() || (role == Role.READER && grant.isEmpty());
    }

    /** The scope is the scheme's to read. */
    public record Grant(String id, long createdAt, byte[] scope) {}
}
