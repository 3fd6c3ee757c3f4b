package org.veilsearch.sdk.internal.add;

import java.util.List;
import java.util.Optional;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.document.Summary;

/** The live documents of a collection, as an add looks them up. */
public interface Holdings {
    Holdings NONE = new Holdings() {
        @Override
        public Optional<Summary> withId(DocumentId id) {
            return Optional.empty();
        }

        @Override
        public List<Summary> withIdentity(String identity) {
            return List.of();
        }

        @Override
        public List<Summary> withName(String name) {
            return List.of();
        }
    };

    Optional<Summary> withId(DocumentId id);

    /** The documents with an identity, oldest first. There are several only in an inbox, where a replacement is two requests and was interrupted. */
    List<Summary> withIdentity(String identity);

    List<Summary> withName(String name);
}
