package org.veilsearch.sdk.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Format;

/**
 * Seals the pages of one file with AES-256-GCM. The file is a header, a random salt, and its pages. The salt gives each
 * file a key of its own, so the nonce can be the page's number and whether it is the last.
 */
final class PageCipher {
    static final Format FORMAT = new Format("PAGE", 1, "segment", "reindex the collection");
    static final int SALT_BYTES = 32;
    static final int START = Format.HEADER_BYTES + SALT_BYTES;
    static final int PAGE_BYTES = 8192;
    static final int TAG_BYTES = 16;
    static final int SEALED_PAGE_BYTES = PAGE_BYTES + TAG_BYTES;

    /** The content is followed by zeros and its length, which bring it to a size class of at least this. */
    static final int SMALLEST_CLASS = 4096;

    private static final int NONCE_BYTES = 12;
    private static final ThreadLocal<Cipher> GCM =
            ThreadLocal.withInitial(() -> Primitives.call(() -> Cipher.getInstance("AES/GCM/NoPadding")));

    private final SecretKeySpec key;

    /** The context says where the file belongs. It is not stored, and must be the same to open it. */
    PageCipher(SecretBytes segmentKey, String context, byte[] salt) {
        key = new SecretKeySpec(
                Primitives.prf(segmentKey, "pages", FORMAT.label(), context.getBytes(UTF_8), salt), "AES");
    }

    /** Returns the length of the sealed page. */
    int seal(long number, boolean last, byte[] page, int length, byte[] sealed) {
        return Primitives.call(() -> cipher(Cipher.ENCRYPT_MODE, number, last).doFinal(page, 0, length, sealed, 0));
    }

    byte[] open(long number, boolean last, byte[] sealed) {
        return Primitives.call(() -> {
            try {
                return cipher(Cipher.DECRYPT_MODE, number, last).doFinal(sealed);
            } catch (AEADBadTagException e) {
                throw FORMAT.damaged("a page was altered, or belongs elsewhere");
            }
        });
    }

    private Cipher cipher(int mode, long number, boolean last) throws GeneralSecurityException {
        byte[] nonce = ByteBuffer.allocate(NONCE_BYTES)
                .putLong(number)
                .putInt(last ? 1 : 0)
                .array();
        Cipher cipher = GCM.get();
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        return cipher;
    }
}
