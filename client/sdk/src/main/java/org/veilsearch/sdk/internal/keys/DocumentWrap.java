package org.veilsearch.sdk.internal.keys;

import java.util.List;
import org.veilsearch.core.SecretBytes;

/** Wraps a document's data key, and may bind it to the document's record and origin. A {@link KeyWrap} does not. */
public interface DocumentWrap {
    byte[] wrap(Subject document);

    /**
     * What is wrapped.
     *
     * @param context names the collection and the document
     * @param terms those that its record lists
     */
    record Subject(SecretBytes dataKey, String context, byte[] sealedRecord, List<String> terms, Origin origin) {
        @Override
        public String toString() {
            return "Subject[" + context + "]";
        }
    }

    /** Recovers a document's data key from its wrap. */
    interface Opener {
        Opened open(byte[] wrapped, String context, byte[] sealedRecord);
    }

    /**
     * A data key, and what its wrap has proved.
     *
     * @param bindsParts whether the record must have the hashes of the sealed text and original
     * @param provenTerms those of a recipient's keywords whose own keys have opened the wrap
     */
    record Opened(SecretBytes dataKey, Origin origin, boolean bindsParts, List<String> provenTerms) {
        static Opened of(SecretBytes dataKey) {
            return new Opened(dataKey, Origin.UNPROVEN, false, List.of());
        }

        @Override
        public String toString() {
            return "Opened";
        }
    }
}
