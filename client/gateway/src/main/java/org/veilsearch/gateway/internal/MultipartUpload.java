package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.InvalidFileNameException;
import org.apache.tomcat.util.http.fileupload.impl.SizeException;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.spool.Spool;
import org.veilsearch.web.internal.Refusal;

/** A multipart request. It is streamed, because the container's own handling would leave plaintext in temporary files. */
final class MultipartUpload implements Closeable {
    static final String KEYWORD = "keyword";

    private static final String WAY_OUT =
            "send each file as a part named \"file\" with its file name, as curl -F file=@report.pdf does, and any \"fields\" as JSON";
    private static final int MAX_FILES = 200;
    private static final int MAX_DATE_BYTES = 100;

    /** For all other texts together. The largest is a ranked inbox's invitation. */
    private static final int MAX_TEXT_BYTES = 16 << 20;

    private final List<Map.Entry<String, Spool>> files = new ArrayList<>();
    private final Map<String, List<String>> texts = new HashMap<>();
    private Map<?, ?> fields = Map.of();
    private @Nullable Instant date;

    private int textBytes;

    private MultipartUpload(Set<String> textParts) {
        textParts.forEach(name -> texts.put(name, new ArrayList<>()));
    }

    /** Reads the files, their fields and date, and the texts of the parts with these names. */
    static MultipartUpload read(HttpServletRequest request, long maxBytes, Set<String> textParts) throws IOException {
        FileUpload parser = new FileUpload();
        parser.setHeaderEncoding(UTF_8.name());
        parser.setSizeMax(maxBytes);
        parser.setPartHeaderSizeMax(16 << 10);
        MultipartUpload upload = new MultipartUpload(textParts);
        try {
            for (FileItemIterator parts = parser.getItemIterator(new ServletRequestContext(request));
                    parts.hasNext(); ) {
                upload.take(parts.next());
            }
            if (upload.files.isEmpty()) {
                throw Refusal.invalid("The request has no file; " + WAY_OUT);
            }
            // A trial on an empty document refuses a wrong field before anything is stored.
            upload.described(Document.named("any"));
            return upload;
        } catch (IOException | RuntimeException e) {
            upload.close();
            if (NestedExceptionUtils.getMostSpecificCause(e) instanceof SizeException) {
                throw new Refusal(
                        ErrorCode.TOO_LARGE,
                        "An upload has up to " + maxBytes
                                + " bytes; send less, or raise veilsearch.gateway.upload-size");
            } else if (e instanceof InvalidFileNameException) {
                throw Refusal.invalid("A file's name has a zero byte; rename it");
            }
            throw e;
        }
    }

    Iterable<Document> documents(Ingest.Listener skipped) {
        Ingest ingest = Ingest.ofBytes(
                files.stream()
                        .map(file -> Map.<String, Document.Original>entry(file.getKey(), file.getValue()::open))
                        .toList(),
                Objects.requireNonNullElseGet(date, Instant::now),
                skipped);
        return () -> StreamSupport.stream(ingest.spliterator(), false)
                .map(read -> described(read.toBuilder()).build())
                .iterator();
    }

    List<String> texts(String part) {
        return texts.getOrDefault(part, List.of());
    }

    @Override
    public void close() throws IOException {
        for (Map.Entry<String, Spool> file : files) {
            file.getValue().close();
        }
    }

    private Document.Builder described(Document.Builder document) {
        JsonFields.addTo(document, fields);
        texts(KEYWORD).forEach(keyword -> JsonFields.checked(() -> document.keyword(keyword)));
        return document;
    }

    private void take(FileItemStream part) throws IOException {
        try (InputStream in = part.openStream()) {
            if ("fields".equals(part.getFieldName())) {
                if (!fields.isEmpty()) {
                    throw Refusal.invalid(
                            "The request has two parts named \"fields\"; send one, which holds for all its files");
                }
                fields = JsonBodies.read(in, Map.class, JsonFields.EXAMPLE);
            } else if ("date".equals(part.getFieldName())) {
                if (date != null) {
                    throw Refusal.invalid(
                            "The request has two parts named \"date\"; send one, which holds for all its files");
                }
                date = JsonFields.instantOf(new String(in.readNBytes(MAX_DATE_BYTES), UTF_8).strip());
            } else if (texts.containsKey(part.getFieldName())) {
                byte[] text = in.readNBytes(MAX_TEXT_BYTES + 1);
                // Empty parts count too, so that their number is bounded.
                textBytes += Math.max(text.length, MAX_DATE_BYTES);
                if (textBytes > MAX_TEXT_BYTES) {
                    throw new Refusal(
                            ErrorCode.TOO_LARGE,
                            "An invitation and its keywords have up to " + (MAX_TEXT_BYTES >> 20)
                                    + " MiB; check that it is the right file");
                }
                texts(part.getFieldName()).add(new String(text, UTF_8));
            } else if (!"file".equals(part.getFieldName())) {
                throw Refusal.invalid(
                        "The request has an unknown part, " + JsonBodies.quoted(part.getFieldName()) + "; " + WAY_OUT);
            } else if (part.getName() == null || part.getName().isEmpty()) {
                throw Refusal.invalid("A file has no name; " + WAY_OUT);
            } else if (files.size() == MAX_FILES) {
                throw new Refusal(ErrorCode.TOO_LARGE, "A request has up to " + MAX_FILES + " files; send several");
            } else {
                // Browsers and curl escape these three, and nothing else.
                String name =
                        part.getName().replace("%22", "\"").replace("%0D", "\r").replace("%0A", "\n");
                files.add(Map.entry(name, new Spool(in)));
            }
        }
    }
}
