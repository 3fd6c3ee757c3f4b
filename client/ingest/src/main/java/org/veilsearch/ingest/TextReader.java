package org.veilsearch.ingest;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** Reads plain text, CSV and HTML. */
final class TextReader {
    private static final Set<String> HTML_EXTENSIONS = Set.of("html", "htm", "xhtml");
    private static final Set<String> HTML_TYPES = Set.of("text/html", "application/xhtml+xml");
    private static final Set<String> CSV_EXTENSIONS = Set.of("csv", "tsv");
    private static final Set<String> CSV_TYPES = Set.of("text/csv", "text/tab-separated-values");

    /** Enough for the longest text at two bytes a character, or with as much markup again. */
    private static final int MAX_BYTES = 2 * Limits.TEXT_CHARS + 4;

    private TextReader() {}

    static void read(Content content, String head, Extraction out) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(head.length());
        IOException failure = null;
        boolean hasMore = false;
        try {
            IOUtils.copyLarge(content.in(), bytes, 0, MAX_BYTES);
            hasMore = content.in().read() >= 0;
        } catch (IOException e) {
            failure = e;
        }
        boolean isHtml = HTML_TYPES.contains(content.mediaType()) || HTML_EXTENSIONS.contains(content.extension());
        String label = content.charset() != null ? content.charset() : Html.declaredCharset(head, isHtml);
        String text = withPlainLineEnds(TextDecoder.decode(bytes.toByteArray(), label));
        out.endLine();
        if (isHtml || Html.looksLikeHtml(text)) {
            Html.read(text, content.mediaType().isEmpty(), out);
        } else if (CSV_TYPES.contains(content.mediaType()) || CSV_EXTENSIONS.contains(content.extension())) {
            Csv.read(text, out);
        } else {
            out.append(text);
        }
        if (hasMore) {
            out.problem("holds more than " + MAX_BYTES / 1_000_000 + " MB of text, and the rest is not searchable");
        }
        if (failure != null) {
            throw failure;
        }
    }

    private static String withPlainLineEnds(String text) {
        return text.indexOf('\r') < 0 ? text : text.replace("\r\n", "\n").replace('\r', '\n');
    }
}
