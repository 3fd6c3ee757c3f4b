package org.veilsearch.core.internal.batch;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/** SHA-256 of many short messages, which the vector forms hash side by side. The digests come end to end. */
public final class Sha256Batch {
    public static final int DIGEST_BYTES = 32;

    static final int BLOCK_BYTES = 64;

    private static final int INNER_PAD = 0x36;
    private static final int OUTER_PAD = 0x5c;

    private Sha256Batch() {}

    /** The messages have one length, and lie end to end. */
    public static byte[] digests(byte[] messages, int messageBytes) {
        return BatchKernels.ACTIVE.sha256(messages, evenEnds(messages.length / messageBytes, messageBytes), null);
    }

    /** {@link Primitives#prf} of the purpose and each field alone. */
    public static byte[] prf(SecretBytes key, String purpose, List<byte[]> fields) {
        byte[] label = purpose.getBytes(StandardCharsets.UTF_8);
        int[] ends = new int[fields.size()];
        int length = 0;
        for (int i = 0; i < ends.length; i++) {
            length = Math.addExact(length, 2 * Integer.BYTES + label.length + fields.get(i).length);
            ends[i] = length;
        }
        ByteBuffer messages = ByteBuffer.allocate(length);
        for (byte[] field : fields) {
            messages.putInt(label.length).put(label).putInt(field.length).put(field);
        }
        byte[] inner = BatchKernels.ACTIVE.sha256(messages.array(), ends, padded(key, INNER_PAD));
        return BatchKernels.ACTIVE.sha256(inner, evenEnds(ends.length, DIGEST_BYTES), padded(key, OUTER_PAD));
    }

    private static byte[] padded(SecretBytes key, int pad) {
        if (key.length() > BLOCK_BYTES) {
            throw new IllegalArgumentException("A batch takes a key of up to " + BLOCK_BYTES + " bytes");
        }
        byte[] block = Arrays.copyOf(key.expose(), BLOCK_BYTES);
        for (int i = 0; i < block.length; i++) {
            block[i] ^= (byte) pad;
        }
        return block;
    }

    private static int[] evenEnds(int count, int step) {
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            ends[i] = (i + 1) * step;
        }
        return ends;
    }
}
