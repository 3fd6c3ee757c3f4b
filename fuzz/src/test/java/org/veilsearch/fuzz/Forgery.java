package org.veilsearch.fuzz;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** Seals and signs any fields, as a hostile sender or owner can. */
public final class Forgery {
    public static final SecretBytes KEY = SecretBytes.copyOf(new byte[Primitives.KEY_BYTES]);
    public static final String ID = "01".repeat(Ids.BYTES);

    private Forgery() {}

    public static Format format(String kind) {
        return new Format(kind, 1, "forgery");
    }

    public static byte[] plain(String kind, byte[] fields) {
        return format(kind).encoder().raw(fields).finish();
    }

    public static byte[] sealed(String kind, int smallestClass, SecretBytes key, String context, byte[] fields) {
        return new SealedFormat(format(kind), smallestClass).seal(key, context, out -> out.raw(fields));
    }

    public static byte[] signed(String kind, CollectionKeys owner, byte[] fields) {
        return owner.signer().sign(format(kind), out -> out.raw(fields));
    }

    /** For the kinds that start with the key that verifies them. */
    public static byte[] selfSigned(String kind, CollectionKeys owner, byte[] fields) {
        return signed(
                kind,
                owner,
                new Encoder().raw(owner.profile().verifier().key()).raw(fields).finish());
    }
}
