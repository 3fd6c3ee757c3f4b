package org.veilsearch.sdk.internal.collection;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.StoredDocument;

/** A document's text, as a user reads it. */
public record ReadDocument(DocumentInfo info, String text) implements StoredDocument {
    @Override
    @JsonProperty
    public Map<String, List<String>> fields() {
        return info.fields();
    }

    /** Users log what they read, and the text is plaintext. */
    @Override
    public String toString() {
        return info.toString();
    }
}
