package org.veilsearch.search;

import java.nio.ByteBuffer;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/** The encoding of a key that is one 256-bit secret, and the values that it derives for keywords. */
final class Secrets {
    private Secrets() {}

    static SecretBytes encode(Format format, SecretBytes secret) {
        return SecretBytes.copyOf(format.encoder().raw(secret.expose()).finishWithChecksum());
    }

    static SecretBytes decode(Format format, SecretBytes encoded) {
        return format.decodeWithChecksum(encoded.expose(), in -> SecretBytes.copyOf(in.raw(Primitives.KEY_BYTES)));
    }

    /** UTF-16, because UTF-8 would give two keywords with different unpaired surrogates the same bytes. */
    static byte[] keywordBytes(String keyword) {
        ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * keyword.length());
        bytes.asCharBuffer().put(keyword);
        return bytes.array();
    }
}
