package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Bytes to find text in: a file, an attachment or an archive's entry. The media type and charset are what the sender
 * claims. Readers leave the stream open.
 *
 * @param file where the same bytes are on disk, for the formats that need random access
 */
record Content(
        String name,
        String mediaType,
        @Nullable String charset,
        InputStream in,
        @Nullable Path file) {
    static final String MAIL = "message/rfc822";
    private static final int HEAD_BYTES = 8192;

    Content {
        in = new BufferedInputStream(CloseShieldInputStream.wrap(in));
    }

    static Content named(String name, InputStream in) {
        return new Content(name, "", null, in, null);
    }

    /** The first bytes of a stream that supports marks, one character each. The stream stays where it is. */
    static String headOf(InputStream in) {
        byte[] head = new byte[HEAD_BYTES];
        int length = 0;
        in.mark(HEAD_BYTES + 1);
        try {
            try {
                int read;
                while (length < HEAD_BYTES && (read = in.read(head, length, HEAD_BYTES - length)) >= 0) {
                    length += read;
                }
            } finally {
                in.reset();
            }
        } catch (IOException e) {
            // Whoever reads on meets the failure again, with the bytes before it in hand.
        }
        return new String(head, 0, length, ISO_8859_1);
    }

    /** Whether the stated type or the name's extension is among these. */
    boolean isOneOf(Set<String> typesAndExtensions) {
        return typesAndExtensions.contains(mediaType) || typesAndExtensions.contains(FileNames.extension(name));
    }
}
