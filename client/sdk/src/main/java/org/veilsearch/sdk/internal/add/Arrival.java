package org.veilsearch.sdk.internal.add;

import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.Summary;

/** One document of an add, as it passes the stages of the {@link AddPipeline}. */
public sealed interface Arrival {
    /** The call that brought it. */
    AddCall call();

    /** It cannot be stored. */
    record Failed(AddCall call, String name, String problem) implements Arrival {}

    /** It needs no upload, since it adds nothing to a stored document, or else to an earlier one of this add. */
    record Copy(AddCall call, Offer offer, @Nullable DocumentId stored) implements Arrival {}

    /**
     * It needs no upload, since its original is stored or on its way, but it changes that document's record.
     *
     * @param text absent unless it changes the text too
     * @param stored that document, unless it is an earlier one of this add
     */
    record Amending(
            AddCall call,
            Offer offer,
            @Nullable String text,
            @Nullable Summary stored) implements Arrival {
        /** The text is plaintext. */
        @Override
        public String toString() {
            return offer.summary().toString();
        }
    }

    /**
     * It has been read, and is to be uploaded and indexed unless it proves a copy.
     *
     * @param predecessor a document whose source has vanished, and whose place this one takes
     */
    record Admitted(
            AddCall call, Incoming document, @Nullable DocumentId predecessor) implements Arrival {
        public Indexed indexedAs(Summary summary) {
            return new Indexed(call, document.offer(), summary, predecessor);
        }
    }

    /** It is uploaded and indexed, and waits for the commit. */
    record Indexed(
            AddCall call,
            Offer offer,
            Summary summary,
            @Nullable DocumentId predecessor) implements Arrival {}

    /** It is no new document, but a stored one whose source is gone. */
    record Vanished(AddCall call, Summary stored) implements Arrival {}
}
