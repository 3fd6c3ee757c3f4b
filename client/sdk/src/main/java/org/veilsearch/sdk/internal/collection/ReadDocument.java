package org.veilsearch.sdk.internal.collection;

import java.util.List;
import java.util.Map;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.StoredDocument;

/** A document's text and stored fields, as a user reads them. */
public record ReadDocument(DocumentInfo info, String text, Map<String, List<String>> fields) implements StoredDocument {
    /** Users log what they read, and the text is plaintext. */
    @Override
    public String toString() {
        return info.toString();
    }
}
