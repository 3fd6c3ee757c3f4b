package org.veilsearch.sdk.internal.keys;

import java.util.function.IntFunction;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.pre.Capsule;
import org.veilsearch.pre.Encapsulation;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.pre.PrePublicKey;
import org.veilsearch.protocol.internal.SharedKey;

/** The wrap for a shareable collection's recipients: a capsule, and the data key under the key in it. */
public final class CapsuleWrap {
    private CapsuleWrap() {}

    /** The wrap is empty in a collection that is not shareable. */
    public static KeyWrap to(Epoch epoch) {
        if (!epoch.isShareable()) {
            return (dataKey, context) -> new byte[0];
        }
        PrePublicKey key = PrePublicKey.decode(epoch.capsuleKey());
        return (dataKey, context) -> {
            Encapsulation fresh = key.encapsulate();
            return new SharedKey(
                            epoch.id().number(),
                            fresh.capsule().encode(),
                            new OwnerKeyWrap(fresh.key()).wrap(dataKey, context))
                    .encode();
        };
    }

    /** The function gives the grant's key in an epoch. */
    public static KeyWrap.Opener opener(IntFunction<PrePrivateKey> keys) {
        return (wrapped, context) -> {
            if (wrapped.length == 0) {
                throw new DamagedDataException(
                        "The service has no intact capsule for the document; ask the owner to rotate");
            }
            SharedKey shared = SharedKey.decode(wrapped);
            try {
                return new OwnerKeyWrap(keys.apply(shared.epoch()).open(Capsule.decode(shared.capsule())))
                        .unwrap(shared.sealedKey(), context);
            } catch (WrongKeyException e) {
                throw new DamagedDataException("The document's capsule is not for this grant; ask the owner to rotate");
            }
        };
    }
}
