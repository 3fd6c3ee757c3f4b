package org.veilsearch.sdk.internal.inbox;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.Kind;
import org.veilsearch.sdk.internal.OwnerAccess;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tags;

/** A kind of collection to which anyone with a {@link SenderKey} can add. */
public interface InboxScheme extends Kind {
    SenderKey senderKey(OwnerAccess owner);

    /** How many documents to send at once. */
    int batchSize(SenderKey key);

    /** What makes documents findable, on any thread. Only the owner has the other key, with which to vouch for them. */
    Function<Incoming, Tags> tagger(SenderKey key, @Nullable SecretBytes ownersKey);
}
