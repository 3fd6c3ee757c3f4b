package org.veilsearch.sdk.internal;

import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.compact.CompactKind;
import org.veilsearch.sdk.internal.hxt.HxtKind;
import org.veilsearch.sdk.internal.peks.PeksKind;
import org.veilsearch.sdk.internal.ranked.RankedKind;

/** The one place that knows every scheme. */
public final class Kinds {
    private Kinds() {}

    public static Kind of(Scheme scheme) {
        return switch (scheme) {
            case COMPACT -> new CompactKind();
            case HXT -> new HxtKind();
            case PEKS -> new PeksKind();
            case RANKED, RANKED_PAILLIER -> new RankedKind();
        };
    }
}
