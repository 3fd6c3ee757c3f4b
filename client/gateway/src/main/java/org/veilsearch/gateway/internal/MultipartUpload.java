package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
    private static final String WAY_OUT =
            "send each file as a part named \"file\" with its file name, as curl -F file=@report.pdf does, and any \"fields\" as JSON";
    private static final int MAX_FILES = 200;
    private static final int MAX_DATE_BYTES = 100;

    private final List<Map.Entry<String, Spool>> files = new ArrayList<>();
    private Map<?, ?> fields = Map.of();
    private @Nullable Instant date;

    private MultipartUpload() {}

    static MultipartUpload read(HttpServletRequest request, long maxBytes) throws IOException {
        FileUpload parser = new FileUpload();
        parser.setHeaderEncoding(UTF_8.name());
        parser.setSizeMax(maxBytes);
        parser.setPartHeaderSizeMax(16 << 10);
        MultipartUpload upload = new MultipartUpload();
        try {
            for (FileItemIterator parts = parser.getItemIterator(new ServletRequestContext(request));
                    parts.hasNext(); ) {
                upload.take(parts.next());
            }
            if (upload.files.isEmpty()) {
                throw Refusal.invalid("The request has no file; " + WAY_OUT);
            }
            // A trial on an empty document refuses a wrong field before anything is stored.
            JsonFields.addTo(Document.named("any"), upload.fields);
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
                .map(read -> {
                    Document.Builder document = read.toBuilder();
                    JsonFields.addTo(document, fields);
                    return document.build();
                })
                .iterator();
    }

    @Override
    public void close() throws IOException {
        for (Map.Entry<String, Spool> file : files) {
            file.getValue().close();
        }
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
            } else if (!"file".equals(part.getFieldName())
                    || part.getName() == null
                    || part.getName().isEmpty()) {
                throw Refusal.invalid("The request has a part that is not understood; " + WAY_OUT);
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
