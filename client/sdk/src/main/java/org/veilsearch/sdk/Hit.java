package org.veilsearch.sdk;

import java.util.Optional;

/** A document that a search found. Later releases may add methods. */
public interface Hit {
    DocumentInfo document();

    /** Empty if snippets were turned off. */
    Optional<Snippet> snippet();
}
