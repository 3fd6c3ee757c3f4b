package org.veilsearch.core.internal;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.veilsearch.core.SecretBytes;

/** The JDK's primitives, without the checked exceptions that cannot occur for algorithms that every JVM has. */
public final class Primitives {
    public static final int KEY_BYTES = 32;
    public static final int BLOCK_BYTES = 16;

    private static final ThreadLocal<Mac> HMAC =
            ThreadLocal.withInitial(() -> call(() -> Mac.getInstance("HmacSHA256")));

    private Primitives() {}

    public static MessageDigest sha256() {
        return call(() -> MessageDigest.getInstance("SHA-256"));
    }

    /** HMAC-SHA-256 of a purpose and fields, each preceded by its length, so that no two inputs run together. */
    public static byte[] prf(SecretBytes key, String purpose, byte[]... fields) {
        Mac mac = HMAC.get();
        return call(() -> {
            mac.init(new SecretKeySpec(key.expose(), "HmacSHA256"));
            updateWithLength(mac, purpose.getBytes(StandardCharsets.UTF_8));
            for (byte[] field : fields) {
                updateWithLength(mac, field);
            }
            return mac.doFinal();
        });
    }

    public static SecretBytes deriveKey(SecretBytes key, String purpose, byte[]... fields) {
        return SecretBytes.copyOf(prf(key, purpose, fields));
    }

    /** AES on each block apart: a keyed permutation, for inputs that never repeat. */
    @SuppressWarnings("InsecureCryptoUsage")
    public static Cipher aesBlocks(int mode, SecretBytes key) {
        return call(() -> {
            Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
            cipher.init(mode, new SecretKeySpec(key.expose(), "AES"));
            return cipher;
        });
    }

    /** AES in counter mode from zero, so the key must serve no other stream. */
    public static Cipher aesStream(SecretBytes key) {
        return restart(call(() -> Cipher.getInstance("AES/CTR/NoPadding")), key);
    }

    /** Turns a cipher of {@link #aesStream} into another key's stream, which costs less than making a new one. */
    public static Cipher restart(Cipher stream, SecretBytes key) {
        return call(() -> {
            stream.init(
                    Cipher.ENCRYPT_MODE,
                    new SecretKeySpec(key.expose(), "AES"),
                    new IvParameterSpec(new byte[BLOCK_BYTES]));
            return stream;
        });
    }

    /** Runs the first bytes of the input through the cipher. With two distinct arrays the JDK copies nothing. */
    public static void apply(Cipher cipher, byte[] input, int length, byte[] output) {
        call(() -> cipher.update(input, 0, length, output, 0));
    }

    /** Runs an operation that can fail only through a fault in the JVM's set-up or in our code. */
    public static <T> T call(Operation<T> operation) {
        try {
            return operation.run();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The JVM's cryptography provider failed", e);
        }
    }

    private static void updateWithLength(Mac mac, byte[] field) {
        for (int shift = 24; shift >= 0; shift -= 8) {
            mac.update((byte) (field.length >>> shift));
        }
        mac.update(field);
    }

    /** A call into the JDK's cryptography. */
    public interface Operation<T> {
        T run() throws GeneralSecurityException;
    }
}
