package org.veilsearch.sdk.internal.inbox;

import java.util.List;
import java.util.function.UnaryOperator;
import org.veilsearch.sdk.internal.Kind;

/** A kind of collection to which anyone with a {@link SenderKey} can add. */
public interface InboxScheme extends Kind {
    /** What turns a document's hashed keywords, padded and shuffled, into its tags. It must be thread-safe. */
    UnaryOperator<List<byte[]>> tagger(SenderKey key);
}
