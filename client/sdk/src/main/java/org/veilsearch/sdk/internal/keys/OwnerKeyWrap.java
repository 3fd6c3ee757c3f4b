package org.veilsearch.sdk.internal.keys;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.internal.seal.SealedFormat;

/** A wrap under a symmetric key: a full-text collection's wrapping key, or the key in a capsule. */
public record OwnerKeyWrap(SecretBytes wrappingKey) implements KeyWrap, KeyWrap.Opener {
    private static final SealedFormat FORMAT = new SealedFormat("WKEY", "document's key", 0);

    @Override
    public byte[] wrap(SecretBytes dataKey, String context) {
        return FORMAT.seal(wrappingKey, context, out -> out.raw(dataKey.expose()));
    }

    @Override
    public SecretBytes unwrap(byte[] wrapped, String context) {
        return FORMAT.open(wrappingKey, context, wrapped, in -> SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)));
    }
}
