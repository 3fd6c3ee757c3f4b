package org.veilsearch.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.veilsearch.core.VeilsearchException;

/** Text that a user saved: in UTF-8 or, as some Windows tools write it, UTF-16 with a byte order mark. */
final class SavedText {
    private SavedText() {}

    /** The subject starts the error's sentence, as in "The recovery code is". */
    static String decode(byte[] bytes, String subject) {
        boolean wide = bytes.length >= 2 && (bytes[0] ^ bytes[1]) == 1 && (bytes[0] | 1) == -1;
        String text;
        try {
            text = (wide ? UTF_16 : UTF_8)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            throw notUnicode(subject);
        }
        if (text.indexOf(0) >= 0) {
            throw notUnicode(subject);
        }
        return text.replace("\ufeff", "");
    }

    private static VeilsearchException notUnicode(String subject) {
        return new VeilsearchException(subject + " not in UTF-8; save the file in that encoding");
    }
}
