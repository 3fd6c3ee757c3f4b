package org.veilsearch.sdk.internal.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.internal.http.Json;

/** The list that goes with exported hits, as CSV. */
public final class ExportManifest {
    static final String FILE_NAME = "manifest.csv";

    /** A spreadsheet takes a cell that starts so for a formula. */
    private static final Pattern FORMULA = Pattern.compile("[\\s\\p{Z}\\p{Cc}]*[=+@＝＋＠－-]|[\t\r\n']");

    private final List<List<String>> rows = new ArrayList<>();

    public void add(DocumentInfo document, Exporter.Written file) {
        rows.add(List.of(
                document.id(),
                document.name(),
                document.date().toString(),
                new String(Json.write(document.fields()), UTF_8),
                file.sha256(),
                file.path()));
    }

    /** The rows are in the order of their files. The byte-order mark makes Excel read UTF-8. */
    void writeTo(OutputStream target) throws IOException {
        Writer out = new OutputStreamWriter(target, UTF_8);
        out.write("\ufeffid,name,date,fields,sha256,file\r\n");
        rows.sort(Comparator.comparing(row -> row.get(row.size() - 1)));
        for (List<String> row : rows) {
            out.write(row.stream().map(ExportManifest::cell).collect(Collectors.joining(",", "", "\r\n")));
        }
        out.flush();
    }

    private static String cell(String text) {
        return "\"" + (FORMULA.matcher(text).lookingAt() ? "'" : "") + text.replace("\"", "\"\"") + "\"";
    }
}
