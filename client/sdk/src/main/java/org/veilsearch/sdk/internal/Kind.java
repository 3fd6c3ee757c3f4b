package org.veilsearch.sdk.internal;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.compact.CompactKind;
import org.veilsearch.sdk.internal.hxt.HxtKind;
import org.veilsearch.sdk.internal.peks.PeksKind;

/** What one scheme adds to the client. */
public interface Kind {
    static Kind of(Scheme scheme) {
        return switch (scheme) {
            case COMPACT -> new CompactKind();
            case HXT -> new HxtKind();
            case PEKS -> new PeksKind();
        };
    }

    /** What the scheme keeps among a new collection's sealed keys. */
    SecretBytes newSchemeKey(CollectionOptions options);

    DocumentCollection open(Access access);
}
