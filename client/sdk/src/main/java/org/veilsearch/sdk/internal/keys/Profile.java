package org.veilsearch.sdk.internal.keys;

import java.util.Arrays;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.crypto.Verifier;

/** What never changes about a collection, and every holder knows. */
public record Profile(String name, CollectionId id, Scheme scheme, int analyserVersion, Verifier verifier) {
    /** Writes the id, the scheme and the analyser's version, as a key set and a grant both hold them. */
    public Encoder writeTo(Encoder out) {
        return Ids.write(out, id.hex()).string(scheme.toString()).i32(analyserVersion);
    }

    public static Scheme knownScheme(String stored) {
        return Arrays.stream(Scheme.values())
                .filter(scheme -> scheme.toString().equals(stored))
                .findFirst()
                .orElseThrow(() -> new NewerFormatException(
                        "The collection has the scheme " + stored + ", of a later release; upgrade Veilsearch"));
    }
}
