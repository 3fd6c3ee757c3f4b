package org.veilsearch.sdk.internal.access;

import java.util.List;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.peks.WrapUserKey;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;

/** What one scheme adds to the client. */
public interface Kind {

    NewKeys newKeys(CollectionOptions options);

    /** Unrelated keys, for a collection with the same settings as the owner's. */
    NewKeys newKeysLike(OwnerAccess owner);

    DocumentCollection open(Access access);

    /** Loads the classes of a search ahead of it. */
    default void preload() {}

    /** Whether others can add to it with an invitation. Its search keys then last as long as the invitations do. */
    boolean takesSenders();

    /** What opens the data keys as they are wrapped for the owner. */
    DocumentWrap.Opener opener(OwnerAccess owner);

    /** What wraps data keys for the recipients of an epoch. */
    default DocumentWrap recipientsWrap(OwnerAccess owner, Epoch epoch) {
        return CapsuleWrap.to(epoch);
    }

    /** The keys of a grant's keywords in an epoch that has keyword wraps, by their terms. */
    default Map<String, WrapUserKey> keywordKeys(OwnerAccess owner, List<String> keywords, Epoch epoch) {
        return Map.of();
    }

    /** Whether the grant that has this {@link Shared#schemeKey} comes with {@link #keywordKeys}. */
    default boolean hasKeywordKeys(SecretBytes granted) {
        return false;
    }

    default void addKeywords(OwnerAccess owner, String documentId, List<String> keywords) {
        throw new VeilsearchException(
                "Only a peks inbox's documents take keywords later; in a full-text collection, set a field instead");
    }

    /** Whether the collection has a format that a move to {@link #newKeysLike} would improve on. */
    default boolean isOutdated(OwnerAccess owner) {
        return false;
    }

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
