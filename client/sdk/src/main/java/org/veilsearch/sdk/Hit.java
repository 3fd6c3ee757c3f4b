package org.veilsearch.sdk;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** A document that a search found. Later releases may add methods. */
public interface Hit {
    /** What was found. */
    DocumentInfo document();

    /** The document's stored fields. */
    default Map<String, List<String>> fields() {
        return document().fields();
    }

    /** In a ranked inbox, the sum of the document's scores for the query's words. */
    OptionalInt score();

    /** Its BM25 score, if a {@code compact} collection was searched best first. It compares only within one search. */
    OptionalDouble relevance();

    /** Empty if snippets were turned off. */
    Optional<Snippet> snippet();
}
