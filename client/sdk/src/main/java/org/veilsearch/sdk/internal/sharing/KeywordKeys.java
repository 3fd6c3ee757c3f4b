package org.veilsearch.sdk.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.TreeMap;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.peks.WrapUserKey;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.crypto.XWing;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeywordWraps;
import org.veilsearch.sdk.internal.text.Terms;

/** A recipient's keys for the keyword wraps of one epoch, by their terms. The service keeps them, sealed. */
record KeywordKeys(KeywordWraps wraps, Map<String, WrapUserKey> byTerm) {
    static final Format FORMAT = new Format("GRKW", 1, "grant's set of keywords' keys");

    static KeywordKeys open(byte[] signed, SignedGrant grant, XWing identity) {
        return FORMAT.decode(GrantEpoch.unseal(FORMAT, signed, grant, identity), in -> {
            KeywordWraps wraps = new KeywordWraps(Epoch.Id.read(in), WrapPublicKey.decode(in.bytes()));
            Map<String, WrapUserKey> byTerm = new TreeMap<>();
            in.list(
                            Limits.TRAPDOORS,
                            each -> Map.entry(each.string(), WrapUserKey.decode(SecretBytes.copyOf(each.bytes()))))
                    .forEach(each -> byTerm.put(each.getKey(), each.getValue()));
            in.bytes();
            return new KeywordKeys(wraps, byTerm);
        });
    }

    /** The content is padded, or its size would show the service how long the terms are. */
    byte[] seal(CollectionKeys owner, String grant, IdentityKey recipient) {
        byte[] content = wraps.epoch()
                .writeTo(FORMAT.encoder())
                .bytes(wraps.publicKey().encode())
                .list(
                        byTerm.entrySet(),
                        (out, each) -> out.string(each.getKey())
                                .bytes(each.getValue().encode().expose()))
                .bytes(
                        new byte
                                [byTerm.keySet().stream()
                                        .mapToInt(term -> Terms.MAX_BYTES - term.getBytes(UTF_8).length)
                                        .sum()])
                .finish();
        return GrantEpoch.seal(FORMAT, content, owner, grant, recipient);
    }

    @Override
    public String toString() {
        return "KeywordKeys[" + wraps.epoch().number() + "]";
    }
}
