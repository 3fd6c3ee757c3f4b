package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.NewerFormatException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.Scheme;

/** What never changes about a collection, and every holder knows. */
public record Profile(String name, String id, Scheme scheme, int analyserVersion, Verifier verifier) {
    public static Scheme knownScheme(String collection, String scheme) {
        try {
            return Scheme.named(scheme);
        } catch (VeilsearchException e) {
            throw new NewerFormatException(
                    "'" + collection + "' has the scheme " + scheme + ", of a later release; upgrade Veilsearch");
        }
    }
}
