package org.veilsearch.search;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.batch.Sha256Batch;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/** Tests an {@link ShveVector} against one pattern. */
public final class ShveToken {
    static final int NONCE_BYTES = 16;
    static final int CHECK_BYTES = Sha256Batch.DIGEST_BYTES;

    private static final Format FORMAT = new Format("SHTK", 1, "SHVE token");

    private final int[] positions;

    // The paper's d0: the proof, masked by the cells that the pattern expects.
    private final long maskedLow;
    private final long maskedHigh;

    // In place of the paper's d1, a hash of the proof: all of it is compared, and no padding is involved.
    private final byte[] nonce;
    private final byte[] check;

    private ShveToken(int[] positions, long maskedLow, long maskedHigh, byte[] nonce, byte[] check) {
        this.positions = positions;
        this.maskedLow = maskedLow;
        this.maskedHigh = maskedHigh;
        this.nonce = nonce;
        this.check = check;
    }

    /** Reads what {@link #encode} wrote. */
    public static ShveToken decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, ShveToken::read);
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        return writeTo(FORMAT.encoder()).finishWithChecksum();
    }

    static ShveToken of(int[] positions, long maskedLow, long maskedHigh, byte[] nonce, byte[] proof) {
        return new ShveToken(positions, maskedLow, maskedHigh, nonce, hash(nonce, proof));
    }

    static ShveToken read(Decoder in) {
        int[] positions = SortedInts.read(in);
        in.require(positions.length > 0, "a token tests no position");
        return new ShveToken(positions, in.i64(), in.i64(), in.raw(NONCE_BYTES), in.raw(CHECK_BYTES));
    }

    Encoder writeTo(Encoder out) {
        return SortedInts.write(out, positions)
                .i64(maskedLow)
                .i64(maskedHigh)
                .raw(nonce)
                .raw(check);
    }

    /** Distinct and ascending. */
    int[] positions() {
        return positions;
    }

    /** The proof, if the XOR of the vector's cells at the token's positions unmasks it. */
    byte @Nullable [] unmask(long low, long high) {
        byte[] proof = ByteBuffer.allocate(Primitives.BLOCK_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(maskedLow ^ low)
                .putLong(maskedHigh ^ high)
                .array();
        return MessageDigest.isEqual(check, hash(nonce, proof)) ? proof : null;
    }

    /** What many tokens hold in place of their proofs. All lie end to end. */
    static byte[] checks(byte[] nonces, byte[] proofs) {
        int proofBytes = Primitives.BLOCK_BYTES;
        byte[] messages = new byte[nonces.length + proofs.length];
        for (int i = 0, at = 0; at < messages.length; i++, at += NONCE_BYTES + proofBytes) {
            Blocks.copy(nonces, i * NONCE_BYTES, messages, at, NONCE_BYTES);
            Blocks.copy(proofs, i * proofBytes, messages, at + NONCE_BYTES, proofBytes);
        }
        return Sha256Batch.digests(messages, NONCE_BYTES + proofBytes);
    }

    private static byte[] hash(byte[] nonce, byte[] proof) {
        MessageDigest digest = Primitives.sha256();
        digest.update(nonce);
        return digest.digest(proof);
    }
}
