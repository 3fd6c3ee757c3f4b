package org.veilsearch.sdk.internal.document;

import java.util.List;
import java.util.Optional;

/** The live documents of a collection, as an add looks them up. */
public interface Known {
    Optional<Summary> withIdentity(String identity);

    List<Summary> withName(String name);

    Known NOTHING = new Known() {
        @Override
        public Optional<Summary> withIdentity(String identity) {
            return Optional.empty();
        }

        @Override
        public List<Summary> withName(String name) {
            return List.of();
        }
    };
}
