package org.veilsearch.sdk.internal.keys;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.crypto.XWing;

/**
 * The wrap of an inbox: to the {@link XWing} key of an epoch, and bound to a secret of its senders. Without that the
 * service could send guessed keywords, call them matches, and watch which documents a search fetches.
 */
public final class InboxKeyWrap {
    private static final Format FORMAT = new Format("HKEY", 1, "document's key");
    private static final int SEALED_BYTES = 1120 + Primitives.KEY_BYTES + 16;
    /** The opener keeps only so many keys, because a sender can name any epoch. */
    private static final int KEYS_KEPT = 64;

    private InboxKeyWrap() {}

    public static KeyWrap to(Epoch epoch, SecretBytes sendersSecret) {
        BinaryOperator<byte[]> seal = XWing.to(epoch.sendingKey());
        return (dataKey, context) -> FORMAT.encoder()
                .i32(epoch.id().number())
                .raw(seal.apply(dataKey.expose(), info(sendersSecret, context)))
                .finish();
    }

    /** Opens what was wrapped in any epoch, even one that this client has not heard of. */
    public static KeyWrap.Opener opener(CollectionKeys keys, SecretBytes sendersSecret) {
        Map<Integer, XWing> byEpoch = new ConcurrentHashMap<>();
        return (wrapped, context) -> FORMAT.decode(wrapped, in -> {
            if (byEpoch.size() > KEYS_KEPT) {
                byEpoch.clear();
            }
            return byEpoch.computeIfAbsent(in.i32(1, Integer.MAX_VALUE), keys::receivingKey)
                    .open(in.raw(SEALED_BYTES), info(sendersSecret, context))
                    .map(SecretBytes::copyOf)
                    .orElseThrow(() -> FORMAT.damaged("it was not wrapped for this inbox and document"));
        });
    }

    private static byte[] info(SecretBytes sendersSecret, String context) {
        return new Encoder()
                .raw(FORMAT.label())
                .secret(sendersSecret)
                .string(context)
                .finish();
    }
}
