package org.veilsearch.sdk.internal.language;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.veilsearch.core.internal.Primitives;

/** Keeps terms within the length that an index holds. A longer one becomes its start, a mark and a hash of the whole. */
public final class Shortening {
    public static final int MAX_BYTES = 255;
    public static final int KEPT_BYTES = 220;

    /** Folding turns this mark into three full stops, so no other term has it. */
    public static final char MARK = '…';

    private static final int HASH_BYTES = 16;
    private static final int MAX_BYTES_PER_CHAR = 3;

    private Shortening() {}

    public static String fit(String term) {
        if (surelyFits(term.length())) {
            return term;
        }
        byte[] bytes = term.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= MAX_BYTES) {
            return term;
        }
        int kept = KEPT_BYTES;
        while (isContinuation(bytes[kept])) {
            kept--;
        }
        String hash = HexFormat.of().formatHex(Primitives.sha256().digest(bytes), 0, HASH_BYTES);
        return new String(bytes, 0, kept, StandardCharsets.UTF_8) + MARK + hash;
    }

    public static boolean surelyFits(int chars) {
        return chars <= MAX_BYTES / MAX_BYTES_PER_CHAR;
    }

    private static boolean isContinuation(byte utf8) {
        return (utf8 & 0xC0) == 0x80;
    }
}
