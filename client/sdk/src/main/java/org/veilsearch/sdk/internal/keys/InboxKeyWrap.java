package org.veilsearch.sdk.internal.keys;

import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.sdk.internal.crypto.XWing;

/**
 * The wrap of an inbox: to the {@link XWing} key of an epoch, and bound to a secret of its senders. Without that the
 * service could send guessed keywords, call them matches, and watch which documents a search fetches.
 *
 * <p>Version 2 is also bound to the sealed record, so that knowing the data key does not let a recipient alter the document.
 * It holds the document's {@link Origin}, with a MAC under that sender's own key.
 */
public final class InboxKeyWrap {
    private static final Format FORMAT = new Format("HKEY", 2, "document's key");
    private static final Format FIRST_FORMAT = new Format("HKEY", 1, "document's key");
    private static final int FIRST_SEALED_BYTES = 1120 + Primitives.KEY_BYTES + 16;

    /** The opener keeps only so many keys, because a sender can name any epoch. */
    private static final int KEYS_KEPT = 64;

    private InboxKeyWrap() {}

    /** The function gives a sender's key. */
    public static DocumentWrap to(Epoch epoch, SecretBytes sendersSecret, Function<Origin.Sender, SecretBytes> keys) {
        BinaryOperator<byte[]> seal = XWing.to(epoch.sendingKey());
        return document -> {
            byte[] info = info(sendersSecret, document.context(), document.sealedRecord());
            Origin origin = document.origin();
            byte[] content = origin.writeTo(new Encoder().secret(document.dataKey()))
                    .raw(proof(keys.apply(origin.sender()), origin, info))
                    .finish();
            return FORMAT.encoder()
                    .i32(epoch.id().number())
                    .raw(seal.apply(content, info))
                    .finish();
        };
    }

    /** For an invitation of release 1, which has no key of its own. */
    public static KeyWrap unproven(Epoch epoch, SecretBytes sendersSecret) {
        BinaryOperator<byte[]> seal = XWing.to(epoch.sendingKey());
        return (dataKey, context) -> FIRST_FORMAT
                .encoder()
                .i32(epoch.id().number())
                .raw(seal.apply(
                        dataKey.expose(), firstInfo(sendersSecret, context).finish()))
                .finish();
    }

    /**
     * Opens what was wrapped in any epoch, even one that this client has not heard of.
     *
     * @param takesUnproven whether the inbox may have invitations of release 1
     */
    public static DocumentWrap.Opener opener(CollectionKeys keys, SecretBytes sendersSecret, boolean takesUnproven) {
        Map<Integer, XWing> byEpoch = new ConcurrentHashMap<>();
        return (wrapped, context, sealedRecord) -> FORMAT.decode(wrapped, in -> {
            if (byEpoch.size() > KEYS_KEPT) {
                byEpoch.clear();
            }
            boolean first = in.version() == 1;
            in.require(takesUnproven || !first, "it does not say who sent it");
            byte[] info =
                    first ? firstInfo(sendersSecret, context).finish() : info(sendersSecret, context, sealedRecord);
            byte[] content = byEpoch.computeIfAbsent(in.i32(1, Integer.MAX_VALUE), keys::receivingKey)
                    .open(in.raw(first ? FIRST_SEALED_BYTES : in.remaining()), info)
                    .orElseThrow(() -> FORMAT.damaged("it was not wrapped for this inbox and document"));
            return first ? DocumentWrap.Opened.of(SecretBytes.copyOf(content)) : readProven(content, keys, info);
        });
    }

    private static DocumentWrap.Opened readProven(byte[] content, CollectionKeys keys, byte[] info) {
        return FORMAT.decodeFields(content, in -> {
            SecretBytes dataKey = in.secret();
            Origin origin = Origin.read(in);
            in.require(
                    MessageDigest.isEqual(
                            in.raw(Primitives.KEY_BYTES), proof(keys.keyOf(origin.sender()), origin, info)),
                    "it is not from the sender that it names");
            return new DocumentWrap.Opened(dataKey, origin, true, List.of());
        });
    }

    private static byte[] proof(SecretBytes sendersKey, Origin origin, byte[] info) {
        return Primitives.prf(
                sendersKey, "origin", origin.writeTo(new Encoder()).finish(), info);
    }

    private static byte[] info(SecretBytes sendersSecret, String context, byte[] sealedRecord) {
        return firstInfo(sendersSecret, context)
                .raw(Primitives.sha256().digest(sealedRecord))
                .finish();
    }

    private static Encoder firstInfo(SecretBytes sendersSecret, String context) {
        return new Encoder().raw(FORMAT.label()).secret(sendersSecret).string(context);
    }
}
