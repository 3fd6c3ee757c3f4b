package org.veilsearch.sdk;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One page of hits, in the order of {@link SearchOptions#withSort}. Later releases may add methods. */
public interface SearchResult {
    /** The number of hits on all pages. A ranked search counts only up to the end of this page. */
    long total();

    /** The hits of this page. */
    List<Hit> hits();

    /** How many documents of a full-text collection have text that could not be read, and so was not searched. */
    long unindexed();

    /** What was set aside, such as a sender's document that does not open: one line each, which starts with its id. */
    List<String> setAside();

    /** Whole sentences for the user, on parts of the query that may have been meant otherwise than they were read. */
    List<String> notes();

    /** What the user typed, with commoner spellings in place of words that find nothing or very little. An inbox has none. */
    Optional<String> suggestion();

    /** For each field of {@link SearchOptions#withCountBy}, how many hits of all pages have each value: commonest first, but years and months in order. */
    Map<String, Map<String, Long>> counts();
}
