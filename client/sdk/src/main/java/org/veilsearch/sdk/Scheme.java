package org.veilsearch.sdk;

import java.util.Arrays;
import java.util.Locale;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.search.internal.ranked.Shape;

/** How a collection is indexed, fixed when it is created. Later releases may add schemes. */
public enum Scheme {
    /** Full text, which the client searches in its sealed copy of the index, so the service sees nothing of a search. The default. */
    COMPACT(0, 0, true),

    /** Full text, which the service searches by HXT as published. It is for a client that cannot hold the index. */
    HXT(0, 0, true),

    /** An inbox: anyone with an {@link Invitation} adds documents, which each of their words then finds. */
    PEKS(Limits.KEYWORDS, Limits.KEYWORDS, true),

    /** An inbox whose searches give the best matches first, and hide their words from the service. On ring-LWE. */
    RANKED(32, Shape.MAX_KEYWORDS, false),

    /** The same, on Paillier and private information retrieval as published. A search takes many seconds. */
    RANKED_PAILLIER(20, Shape.MAX_KEYWORDS, false);

    /** How many keywords a document carries, by default and at most. Both are 0 where every word is indexed. */
    final int defaultKeywords;

    final int mostKeywords;
    final boolean shareable;

    Scheme(int defaultKeywords, int mostKeywords, boolean shareable) {
        this.defaultKeywords = defaultKeywords;
        this.mostKeywords = mostKeywords;
        this.shareable = shareable;
    }

    /** The scheme of this name, such as {@code compact}. */
    public static Scheme named(String name) {
        return Arrays.stream(values())
                .filter(scheme -> scheme.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new VeilsearchException(
                        "This release has no scheme '" + name + "'; use one of " + Arrays.toString(values())));
    }

    /** Whether others can send to it with an {@link Invitation}. */
    public boolean isInbox() {
        return mostKeywords > 0;
    }

    /** Whether its searches give the best matches first. */
    public boolean isRanked() {
        return this == RANKED || this == RANKED_PAILLIER;
    }

    /** The name, as the command line and the service spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
