package org.veilsearch.protocol.internal;

import java.util.Map;

/** The JSON messages by which a client notices that an inbox has lost or revived documents. */
public final class LedgerMessages {
    private LedgerMessages() {}

    /** An arrival raises the first count. A removal or a restore changes the second. */
    public record Counts(long arrivals, long removals) {}

    /** The owner's proofs that it removed documents, by their ids. */
    public record Receipts(Map<String, byte[]> proofs) {
        public static final int PROOF_BYTES = 16;

        public Receipts {
            InvalidMessageException.require(
                    proofs != null
                            && proofs.values().stream().allMatch(proof -> proof != null && proof.length == PROOF_BYTES),
                    "The request needs proofs, of " + PROOF_BYTES + " bytes each");
            proofs.keySet().forEach(Ids::require);
        }
    }
}
