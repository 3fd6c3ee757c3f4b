package org.veilsearch.peks;

import java.security.MessageDigest;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/** The paper's tag (A, B, H2(k, B)), where (A, B) encrypts a random k to the keyword. */
public final class PaperTag {
    private static final Format FORMAT = new Format("PKTP", 1, "PEKS tag");
    private static final int HASH_BYTES = 32;

    private final RingCiphertext pair;
    private final byte[] hash;

    private PaperTag(RingCiphertext pair, byte[] hash) {
        this.pair = pair;
        this.hash = hash;
    }

    static PaperTag of(RingCiphertext zero, byte[] secret) {
        RingCiphertext pair = zero.plusMessage(secret);
        return new PaperTag(pair, hash(secret, pair));
    }

    /** Reads what {@link #encode} wrote. */
    public static PaperTag decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> new PaperTag(RingCiphertext.read(in), in.raw(HASH_BYTES)));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return pair.writeTo(FORMAT.encoder()).raw(hash).finishWithChecksum();
    }

    boolean matches(Preimage trapdoor) {
        return MessageDigest.isEqual(hash, hash(pair.messageOf(trapdoor.phases(pair)), pair));
    }

    private static byte[] hash(byte[] secret, RingCiphertext pair) {
        int bits = pair.parameters().modulusBits();
        return Primitives.sha256()
                .digest(new Encoder()
                        .raw(FORMAT.label())
                        .raw(secret)
                        .packed(pair.b(), bits)
                        .finish());
    }
}
