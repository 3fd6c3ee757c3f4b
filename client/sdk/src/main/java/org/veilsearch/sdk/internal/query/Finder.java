package org.veilsearch.sdk.internal.query;

import org.veilsearch.sdk.internal.text.WordScanner;

/** Finds the places of one leaf in one pass over one passage. It is used once, by one thread. */
interface Finder {
    /** Receives the places that a finder finds. */
    interface Places {
        /** Takes a span of the original text, at which one of the finder's {@link Finder#parts} stands. */
        void add(int part, int start, int end);
    }

    /** Takes the scanner's current word, reports any places that it completes, and says whether the leaf matches there. */
    boolean advance(WordScanner scanner, Places places);

    /** How many different things the finder reports. A snippet shows as many of them as it can. */
    default int parts() {
        return 1;
    }

    default boolean occursIn(WordScanner scanner) {
        while (scanner.next()) {
            if (advance(scanner, (part, start, end) -> {})) {
                return true;
            }
        }
        return false;
    }
}
