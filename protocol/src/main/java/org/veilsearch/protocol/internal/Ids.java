package org.veilsearch.protocol.internal;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;

/** The ids of collections, documents and all else: 128 random bits, written as 32 lower-case hex digits. */
public final class Ids {
    public static final int BYTES = 16;

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String DIGITS = "0123456789abcdef";

    private Ids() {}

    public static String random() {
        byte[] id = new byte[BYTES];
        RANDOM.nextBytes(id);
        return HexFormat.of().formatHex(id);
    }

    /** A bearer token: 256 random bits, after a prefix by which scanners can find a leaked one. */
    public static String newToken() {
        byte[] secret = new byte[2 * BYTES];
        RANDOM.nextBytes(secret);
        return "vs_" + Base64.getUrlEncoder().withoutPadding().encodeToString(secret);
    }

    /** Every typed id is checked here, thousands in one search, so this is a loop and no regular expression. */
    public static boolean isId(@Nullable String text) {
        if (text == null || text.length() != 2 * BYTES) {
            return false;
        }
        int digits = 0;
        while (digits < text.length() && DIGITS.indexOf(text.charAt(digits)) >= 0) {
            digits++;
        }
        return digits == text.length();
    }

    public static String require(@Nullable String text) {
        if (text == null || !isId(text)) {
            throw new InvalidMessageException("An id is 32 lower-case hex digits");
        }
        return text;
    }

    public static byte[] toBytes(String id) {
        return HexFormat.of().parseHex(id);
    }

    public static Encoder write(Encoder out, String id) {
        return out.raw(toBytes(id));
    }

    public static String read(Decoder in) {
        return HexFormat.of().formatHex(in.raw(BYTES));
    }
}
