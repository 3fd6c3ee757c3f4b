package org.veilsearch.cli.internal;

import java.io.IOException;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.veilsearch.core.VeilsearchException;

/** Text that a user saved: in UTF-8 or, as some Windows tools write it, in UTF-16 with a byte order mark. */
final class TextInput {
    private TextInput() {}

    /** Text in another encoding is refused, because a garbled query would silently find nothing. */
    static String decode(byte[] bytes, String source) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        String text = IOUtils.toString(in, Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
        if (text.contains("\ufffd") || text.contains("\0")) {
            throw new VeilsearchException("The text in " + source + " is not in UTF-8; save the file in that encoding");
        }
        // UTF-8's mark goes here, as do those in the middle of files that were joined.
        return text.replace("\ufeff", "");
    }
}
