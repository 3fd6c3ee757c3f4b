package org.veilsearch.sdk.internal.document;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What ties an opened document to its wrap.
 *
 * @param seals absent unless the record has them
 * @param provenTerms those of a recipient's keywords whose own keys have opened the wrap
 */
public record Binding(byte[] sealedRecord, @Nullable Seals seals, List<String> provenTerms) {
    @Override
    public String toString() {
        return "Binding";
    }
}
