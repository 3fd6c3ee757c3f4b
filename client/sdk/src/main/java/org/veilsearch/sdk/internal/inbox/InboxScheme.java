package org.veilsearch.sdk.internal.inbox;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;

/** A kind of collection to which anyone with a {@link SenderKey} can add. */
public interface InboxScheme extends Kind {
    /** Fails with a reason unless the collection is an inbox. */
    static InboxScheme of(Kind kind, String collection) {
        if (kind instanceof InboxScheme scheme) {
            return scheme;
        }
        throw new VeilsearchException(
                "Only its owner adds to '" + collection + "'; for senders, create a collection with the scheme peks");
    }

    SenderKey senderKey(OwnerAccess owner);

    @Override
    default boolean takesSenders() {
        return true;
    }

    @Override
    default DocumentWrap.Opener opener(OwnerAccess owner) {
        SenderKey key = senderKey(owner);
        return InboxKeyWrap.opener(owner.keys(), key.sendersSecret(), key.isFirstFormat());
    }

    @Override
    default DocumentWrap recipientsWrap(OwnerAccess owner, Epoch epoch) {
        return senderKey(owner).recipientsWrap(epoch);
    }

    @Override
    default boolean isOutdated(OwnerAccess owner) {
        return senderKey(owner).isFirstFormat();
    }

    /** How many documents to send at once. */
    int batchSize(SenderKey key);

    /** What makes documents findable, on any thread. Only the owner has the other key, with which to vouch for them. */
    Function<Incoming, Tags> tagger(SenderKey key, @Nullable SecretBytes ownersKey);
}
