package org.veilsearch.protocol.internal;

import java.security.MessageDigest;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import org.veilsearch.core.internal.Primitives;

/**
 * What an owner is told of a collection's ended tokens and grants.
 *
 * @param digest of their ids, so that a client notices when it knows of others than the service does
 * @param rotationDue whether someone whose grant has ended knows the current keys
 */
public record Endings(String digest, boolean rotationDue) {
    /** What all but the owner are told. */
    public static final Endings HIDDEN = new Endings("", false);

    public static String digestOf(Collection<String> ids) {
        MessageDigest digest = Primitives.sha256();
        ids.stream().sorted().forEach(id -> digest.update(Ids.toBytes(id)));
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The ids of ended tokens and grants. */
    public record Listed(List<String> ids) {
        public Listed {
            InvalidMessageException.require(ids != null, "The request needs ids");
            ids.forEach(Ids::require);
        }
    }

    /** How many tokens and grants work again. */
    public record Resumed(int count) {}
}
