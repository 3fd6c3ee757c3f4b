package org.veilsearch.sdk;

import java.nio.file.Path;
import java.util.Optional;

/**
 * Where {@link TenantKeys} keeps each tenant's sealed keyring. All replicas of an application must share it, and it needs a
 * backup: without its keyring, nobody can read a tenant's collections. Implement it for a table of your database.
 */
public interface KeyringStore {
    /** A file for each tenant, in a folder that exists. An absent folder is an error, since a volume may not be mounted. */
    static KeyringStore inFolder(Path folder) {
        return new KeyringFolder(folder);
    }

    /** The tenant's sealed keyring. It is empty only if there is none, and a failure is an exception. */
    Optional<byte[]> find(String tenant);

    /** Stores a sealed keyring durably, unless the tenant has one. Of several callers at once, only one may store. */
    void putIfAbsent(String tenant, byte[] sealed);
}
