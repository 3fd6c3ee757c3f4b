package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.querytree.FieldNames;

/**
 * What was found in one document, in the form in which it comes back from a parser process.
 *
 * @param problem empty if the text is whole
 */
record Reading(
        String title, String text, @Nullable Instant date, List<Map.Entry<String, String>> fields, String problem) {
    Document.Builder describe(String name, Instant fallbackDate) {
        Document.Builder document =
                Document.named(name).title(title).text(text).date(date == null ? fallbackDate : date);
        fields.forEach(field -> document.field(field.getKey(), field.getValue()));
        return problem.isEmpty() ? document : document.textProblem(problem);
    }

    void write(DataOutputStream out) throws IOException {
        writeText(out, title, text, problem);
        out.writeLong(date == null ? 0 : date.getEpochSecond());
        out.writeInt(fields.size());
        for (Map.Entry<String, String> field : fields) {
            writeText(out, field.getKey(), field.getValue());
        }
    }

    /** A parser has read a stranger's file and may answer anything. That must cost one document, and not the whole add. */
    static Reading read(DataInputStream in) throws IOException {
        String title = readText(in);
        String text = readText(in);
        String problem = readText(in);
        long seconds = in.readLong();
        List<Map.Entry<String, String>> fields = new ArrayList<>();
        try {
            for (int left = in.readInt(); left > 0; left--) {
                fields.add(Map.entry(FieldNames.requireOwn(readText(in)), readText(in)));
            }
            return new Reading(title, text, seconds == 0 ? null : Instant.ofEpochSecond(seconds), fields, problem);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new IOException("the parser sent an impossible field or date", e);
        }
    }

    static void writeText(DataOutputStream out, String... texts) throws IOException {
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    static String readText(DataInputStream in) throws IOException {
        int length = readLength(in);
        // This takes memory only for the bytes that do come.
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException("the stream ended within a text");
        }
        return new String(bytes, UTF_8);
    }

    /** Of a text or a mail. A parser holds neither if it is longer than {@link Limits#BUFFERED_BYTES}. */
    static int readLength(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > Limits.BUFFERED_BYTES) {
            throw new IOException("the stream gives an impossible length");
        }
        return length;
    }
}
