package org.veilsearch.sdk.internal.document;

import org.veilsearch.protocol.internal.Ids;

/**
 * Keyed hashes of all that counts as a change to a document.
 *
 * @param reading covers the title, fields, keywords and text
 */
public record Fingerprint(String original, String reading) {
    static Fingerprint unique() {
        return new Fingerprint(Ids.random(), Ids.random());
    }
}
