package org.veilsearch.sdk.internal;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.compact.CompactKind;
import org.veilsearch.sdk.internal.hxt.HxtKind;
import org.veilsearch.sdk.internal.peks.PeksKind;
import org.veilsearch.sdk.internal.ranked.RankedKind;

/** What one scheme adds to the client. */
public interface Kind {
    static Kind of(Scheme scheme) {
        return switch (scheme) {
            case COMPACT -> new CompactKind();
            case HXT -> new HxtKind();
            case PEKS -> new PeksKind();
            case RANKED, RANKED_PAILLIER -> new RankedKind();
        };
    }

    NewKeys newKeys(CollectionOptions options);

    DocumentCollection open(Access access);

    /** What a grant of these keywords, or of everything, holds. It fails with a reason if the scheme has no such grant. */
    Shared share(OwnerAccess owner, List<String> keywords);

    /** What the scheme keeps for a recipient, and the scope that the service enforces. */
    record Shared(SecretBytes schemeKey, byte[] scope) {}

    /** What the scheme keeps among a new collection's sealed keys, and any public key that the service needs. */
    record NewKeys(SecretBytes schemeKey, byte[] serviceKey) {
        public NewKeys(Encoder schemeKey) {
            this(SecretBytes.copyOf(schemeKey.finish()), new byte[0]);
        }
    }
}
