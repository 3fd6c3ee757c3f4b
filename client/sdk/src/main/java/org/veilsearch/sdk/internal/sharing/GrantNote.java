package org.veilsearch.sdk.internal.sharing;

import java.util.List;
import java.util.Optional;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.pre.PreParameters;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeywordWraps;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/**
 * What an owner must know to renew a grant. It names its epoch, so a service cannot have a revoked grant renewed by
 * listing it again.
 */
record GrantNote(Epoch.Id epoch, IdentityKey recipient, String label, List<String> keywords) {
    private static final SealedFormat FORMAT = new SealedFormat("GNOT", "note of a grant", 2048);

    /** The note, or empty if it is damaged. */
    static Optional<GrantNote> open(CollectionKeys keys, GrantMessages.GrantSummary grant) {
        try {
            return Optional.of(FORMAT.open(
                    keys.notesKey(),
                    grant.id(),
                    grant.forOwner(),
                    in -> new GrantNote(
                            Epoch.Id.read(in), new IdentityKey(in.bytes()), in.string(), in.list(Decoder::string))));
        } catch (DamagedDataException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "GrantNote[" + recipient.fingerprint() + "]";
    }

    GrantMessages.GrantKeys keysFor(OwnerAccess owner, String grant, Epoch target) {
        CollectionKeys keys = owner.keys();
        byte[] note = FORMAT.seal(
                keys.notesKey(),
                grant,
                out -> target.id()
                        .writeTo(out)
                        .bytes(recipient.key())
                        .string(label)
                        .list(keywords, Encoder::string));
        if (target.hasKeywordWraps()) {
            KeywordKeys granted = new KeywordKeys(
                    new KeywordWraps(target.id(), WrapPublicKey.decode(target.capsuleKey())),
                    owner.kind().keywordKeys(owner, keywords, target));
            return new GrantMessages.GrantKeys(new byte[0], granted.seal(keys, grant, recipient), note);
        }
        // The key pair is new in each epoch. Two re-encryption keys to one pair would link the two epochs' secrets.
        PrePrivateKey fresh = PrePrivateKey.generate(PreParameters.N1024);
        SecretBytes searchKey = target.takesSenders() ? SecretBytes.copyOf(new byte[0]) : keys.searchKey(target.id());
        return new GrantMessages.GrantKeys(
                keys.capsuleSecret(target).reEncryptionKeyTo(fresh).encode().expose(),
                new GrantEpoch(target.id(), fresh, searchKey).seal(keys, grant, recipient),
                note);
    }
}
