package org.veilsearch.sdk.internal.seal;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.SizeClass;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * A kind of object that is sealed whole: header, nonce, AES-256-GCM of the padded content, CRC-32C. The checksum tells
 * damage from a wrong key.
 *
 * @param smallestClass the least size to which the content is padded
 */
public record SealedFormat(Format format, int smallestClass) {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final int CIPHERTEXT_START = Format.HEADER_BYTES + NONCE_BYTES;

    /** The JDK compiles its fast code only after many calls, so one call on a large array is slow. */
    private static final int BYTES_PER_CALL = 4096;

    private static final ThreadLocal<Cipher> GCM =
            ThreadLocal.withInitial(() -> Primitives.call(() -> Cipher.getInstance("AES/GCM/NoPadding")));

    public SealedFormat(String kind, String description, int smallestClass) {
        this(new Format(kind, 1, description), smallestClass);
    }

    /** The context says where the object belongs. It is not stored, and must be the same to open it. */
    public byte[] seal(SecretBytes key, String context, Consumer<Encoder> content) {
        Encoder encoder = format.encoder();
        content.accept(encoder);
        int length = encoder.size();
        byte[] padded = Arrays.copyOf(encoder.finish(), Math.toIntExact(SizeClass.of(length + 4L, smallestClass)));
        ByteBuffer.wrap(padded).putInt(padded.length - Integer.BYTES, length);
        byte[] nonce = SecretBytes.random(NONCE_BYTES).expose();
        byte[] ciphertext = new byte[padded.length + TAG_BYTES];
        Primitives.call(() -> {
            Cipher cipher = cipher(Cipher.ENCRYPT_MODE, key, context, nonce);
            int read = 0;
            int written = 0;
            for (; padded.length - read > BYTES_PER_CALL; read += BYTES_PER_CALL) {
                written += cipher.update(padded, read, BYTES_PER_CALL, ciphertext, written);
            }
            return cipher.doFinal(padded, read, padded.length - read, ciphertext, written);
        });
        return format.encoder().raw(nonce).raw(ciphertext).finishWithChecksum();
    }

    /** Opens an object whose key is known to be right, so that any failure is damage. */
    public <T> T open(SecretBytes key, String context, byte[] sealed, Function<Decoder, T> content) {
        return open(key, context, sealed, content, () -> format.damaged("it was altered, or belongs elsewhere"));
    }

    public <T> T open(
            SecretBytes key,
            String context,
            byte[] sealed,
            Function<Decoder, T> content,
            Supplier<VeilsearchException> wrongKey) {
        byte[] nonce = format.decodeWithChecksum(sealed, in -> {
            byte[] read = in.raw(NONCE_BYTES);
            in.view(Math.max(in.remaining(), TAG_BYTES + Integer.BYTES));
            return read;
        });
        byte[] padded = Primitives.call(() -> {
            try {
                return cipher(Cipher.DECRYPT_MODE, key, context, nonce)
                        .doFinal(sealed, CIPHERTEXT_START, sealed.length - CIPHERTEXT_START - Format.CHECKSUM_BYTES);
            } catch (AEADBadTagException e) {
                throw wrongKey.get();
            }
        });
        int length = ByteBuffer.wrap(padded).getInt(padded.length - Integer.BYTES);
        if (length < 0
                || SizeClass.of(length + 4L, smallestClass) != padded.length
                || !SizeClass.isPadding(padded, length, padded.length - Integer.BYTES)) {
            throw format.damaged("its padding is wrong");
        }
        return format.decode(ByteBuffer.wrap(padded, 0, length), content);
    }

    private Cipher cipher(int mode, SecretBytes key, String context, byte[] nonce) throws GeneralSecurityException {
        Cipher cipher = GCM.get();
        cipher.init(mode, new SecretKeySpec(key.expose(), "AES"), new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(new Encoder().raw(format.label()).string(context).finish());
        return cipher;
    }
}
