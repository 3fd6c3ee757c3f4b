package org.veilsearch.benchmarks.group;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;

/** The baselines' random oracles, from SHA-256. */
public final class Hashes {
    private Hashes() {}

    /** So many bytes that depend on a label and on fields, which cannot run together. */
    public static byte[] expand(int length, String label, byte[]... fields) {
        Encoder input = new Encoder().string(label);
        Arrays.stream(fields).forEach(input::bytes);
        byte[] encoded = input.finish();
        MessageDigest hash = Primitives.sha256();
        ByteBuffer output = ByteBuffer.allocate(length);
        while (output.hasRemaining()) {
            hash.update(
                    ByteBuffer.allocate(Integer.BYTES).putInt(output.position()).array());
            output.put(hash.digest(encoded), 0, Math.min(output.remaining(), hash.getDigestLength()));
        }
        return output.array();
    }

    /** Adds the pad that a secret element gives, or takes it off. */
    public static byte[] padded(String label, Element secret, byte[] text) {
        byte[] result = expand(text.length, label, secret.encode());
        for (int i = 0; i < text.length; i++) {
            result[i] ^= text[i];
        }
        return result;
    }
}
