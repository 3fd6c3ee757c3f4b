package org.veilsearch.sdk;

import org.veilsearch.core.SecretBytes;

/**
 * Where a client gets the one secret from which it reaches all its collections and grants. A {@link Keyring} is one.
 * Implement it to keep that secret in your own key management service: store 32 random bytes there, or store them
 * encrypted under a key that stays there.
 */
@FunctionalInterface
public interface MasterKey {
    /** The same 32 random bytes every time. A client asks once, when it is built. If they are lost, so are the collections. */
    SecretBytes load();
}
