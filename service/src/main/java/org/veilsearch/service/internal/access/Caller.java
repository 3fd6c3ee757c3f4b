package org.veilsearch.service.internal.access;

import org.veilsearch.protocol.internal.Role;
import org.veilsearch.service.internal.catalog.StoredCollection;

/**
 * Whoever holds a token.
 *
 * @param collectionId empty for the admin
 * @param collectionName empty for the admin
 */
public record Caller(Role role, String collectionId, String collectionName, String label) {
    static final Caller ADMIN = new Caller(Role.ADMIN, "", "", "");

    public boolean reaches(StoredCollection collection) {
        return role == Role.ADMIN || collectionId.equals(collection.id());
    }

    public boolean owns() {
        return role == Role.ADMIN || role == Role.OWNER;
    }
}
