package org.veilsearch.protocol.internal;

import static org.veilsearch.protocol.internal.InvalidMessageException.require;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The JSON messages of sharing and rotating. */
public final class GrantMessages {
    private GrantMessages() {}

    /**
     * A grant's keys for one epoch.
     *
     * @param forRecipient sealed to the recipient's identity, and signed
     * @param forOwner sealed: who the recipient is, so that the owner can renew the grant
     */
    public record GrantKeys(byte[] reEncryptionKey, byte[] forRecipient, byte[] forOwner) {
        public GrantKeys {
            require(
                    reEncryptionKey != null && forRecipient != null && forOwner != null,
                    "A grant's keys are reEncryptionKey, forRecipient and forOwner");
        }
    }

    /** Creates a grant. Its scope is empty for a whole collection, and for an inbox the trapdoors of a search. */
    public record NewGrant(int epoch, byte[] scope, GrantKeys keys) {
        public NewGrant {
            require(scope != null && keys != null, "A grant needs epoch, scope and keys");
        }
    }

    public record GrantSummary(String id, long createdAt, byte[] forOwner) {}

    /** What the owner sealed for the caller's grant, in each epoch that is still in use. */
    public record RecipientKeys(List<byte[]> epochs) {}

    /**
     * Starts the next epoch. Each grant must be renewed or revoked. Repeating an id repeats only its answer.
     *
     * @param renewed by the grant's id
     */
    public record NewEpoch(
            String id,
            int number,
            byte[] epoch,
            byte[] capsuleKey,
            Map<String, GrantKeys> renewed,
            List<String> revoked) {
        public NewEpoch {
            Ids.require(id);
            require(
                    epoch != null
                            && capsuleKey != null
                            && renewed != null
                            && revoked != null
                            && renewed.values().stream().allMatch(Objects::nonNull),
                    "An epoch needs number, epoch, capsuleKey, renewed and revoked");
            revoked.forEach(Ids::require);
        }
    }
}
