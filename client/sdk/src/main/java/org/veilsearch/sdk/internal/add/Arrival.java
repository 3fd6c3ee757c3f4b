package org.veilsearch.sdk.internal.add;

import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Summary;

/** One document of an add, as it passes the stages of the {@link AddPipeline}. */
public sealed interface Arrival {
    /** The call that brought it. */
    AddCall call();

    /** It cannot be stored. */
    record Failed(AddCall call, String name, String problem) implements Arrival {}

    /** It needs no upload, since it adds nothing to a stored document, or else to an earlier one of this add. */
    record Copy(AddCall call, Summary summary, @Nullable DocumentId stored) implements Arrival {}

    /** It has been read, and is to be uploaded and indexed unless it proves a copy. */
    record Admitted(AddCall call, Incoming document) implements Arrival {
        public Indexed indexedAs(Summary summary) {
            return new Indexed(call, summary, document.document().isKnownByContent());
        }
    }

    /** It is uploaded and indexed, and waits for the commit. */
    record Indexed(AddCall call, Summary summary, boolean knownByContent) implements Arrival {}
}
