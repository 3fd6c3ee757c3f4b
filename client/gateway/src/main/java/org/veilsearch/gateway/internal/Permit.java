package org.veilsearch.gateway.internal;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.web.internal.Refusal;

/**
 * What a gateway token allows.
 *
 * @param collections the names that the token reaches; an empty list means all
 */
record Permit(String id, String label, List<String> collections, boolean readOnly) {
    static final Permit MAIN = new Permit("", "", List.of(), false);

    @JsonIgnore
    boolean isMain() {
        return equals(MAIN);
    }

    boolean reaches(String collection) {
        return collections.isEmpty() || collections.contains(collection);
    }

    void require(String collection, boolean writing) {
        if (!reaches(collection) || (writing && readOnly)) {
            throw new Refusal(
                    ErrorCode.FORBIDDEN,
                    "This token may not " + (writing ? "change" : "read") + " '" + collection + "'; use one that may");
        }
    }
}
