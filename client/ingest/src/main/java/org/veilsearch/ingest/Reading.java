package org.veilsearch.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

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

    static Reading read(DataInputStream in) throws IOException {
        String title = readText(in);
        String text = readText(in);
        String problem = readText(in);
        long seconds = in.readLong();
        List<Map.Entry<String, String>> fields = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            fields.add(Map.entry(readText(in), readText(in)));
        }
        return new Reading(title, text, seconds == 0 ? null : Instant.ofEpochSecond(seconds), fields, problem);
    }

    static void writeText(DataOutputStream out, String... texts) throws IOException {
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(IOUtils.toByteArray(in, in.readInt()), UTF_8);
    }
}
