package org.veilsearch.service.internal.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;

/** A token that comes from the settings, and is not in the catalog. Only its hash is kept. */
public final class AdminToken {
    private final byte[] hash;

    public AdminToken(SecretBytes token) {
        byte[] bytes = token.expose();
        if (!new String(bytes, UTF_8).matches("[!-~]+")) {
            throw new VeilsearchException(
                    "The admin token and veilsearch.metrics-token must be printable ASCII without spaces, and not empty");
        }
        this.hash = Primitives.sha256().digest(bytes);
    }

    boolean hasHash(byte[] other) {
        return MessageDigest.isEqual(hash, other);
    }
}
