package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.james.mime4j.codec.Base64InputStream;
import org.apache.james.mime4j.codec.QuotedPrintableInputStream;

/** Decodes RFC 2047 words. Unlike mime4j's decoder it mends characters split between words, and wrong labels. */
final class EncodedWords {
    static final Pattern WORD = Pattern.compile("=\\?([^?*\\s]+)(?:\\*[^?]*)?\\?([bBqQ])\\?([^?]*)\\?=");

    private EncodedWords() {}

    static String decode(String value) {
        StringBuilder text = new StringBuilder();
        ByteArrayOutputStream run = new ByteArrayOutputStream();
        String charset = null;
        int end = 0;
        for (Matcher word = WORD.matcher(value); word.find(); end = word.end()) {
            String gap = value.substring(end, word.start());
            boolean isAdjacent = charset != null && gap.isBlank();
            if (!isAdjacent || !word.group(1).equalsIgnoreCase(charset)) {
                text.append(Charsets.decode(run.toByteArray(), charset)).append(isAdjacent ? "" : gap);
                run.reset();
                charset = word.group(1);
            }
            run.writeBytes(bytesOf(word.group(2), word.group(3)));
        }
        return end == 0 ? value : text + Charsets.decode(run.toByteArray(), charset) + value.substring(end);
    }

    private static byte[] bytesOf(String encoding, String encoded) {
        try (InputStream in = encoding.equalsIgnoreCase("b")
                ? new Base64InputStream(streamOf(encoded + "=".repeat(-encoded.length() & 3)))
                : new QuotedPrintableInputStream(streamOf(encoded.replace("_", "=20")))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static InputStream streamOf(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
