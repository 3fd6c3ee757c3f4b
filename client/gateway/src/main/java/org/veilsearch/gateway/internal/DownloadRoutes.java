package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.web.internal.Refusal;

/** Streams originals, singly or as an archive. A failure on the way cuts the connection. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Documents")
@ApiResponse(
        responseCode = "200",
        description = "The bytes, as a download",
        content =
                @Content(
                        mediaType = MediaType.APPLICATION_OCTET_STREAM_VALUE,
                        schema = @Schema(type = "string", format = "binary")))
record DownloadRoutes(Library library) {

    @Operation(summary = "Download the original of a document or of an earlier version")
    @GetMapping("/documents/{id}")
    void download(
            @RequestAttribute(TokenCheck.PERMIT) Permit permit,
            @PathVariable String collection,
            @PathVariable String id,
            HttpServletResponse response)
            throws IOException {
        DocumentCollection opened = library.open(collection);
        DocumentInfo document;
        try {
            document = opened.find(id);
        } catch (NoSuchDocumentException e) {
            document = opened.findVersion(id)
                    .filter(version -> !permit.readOnly())
                    .orElseThrow(() -> e)
                    .document();
        }
        response.setHeader(HttpHeaders.ETAG, UpdateRoutes.tagOf(document));
        response.setContentLengthLong(document.size());
        opened.get(document.id(), attachment(document.fileName(), response));
    }

    @Operation(
            summary = "Download originals as a ZIP archive, with a manifest.csv",
            description = "It holds the documents with these ids, or else the hits of the query, or else all.")
    @GetMapping("/export")
    void export(
            @PathVariable String collection,
            @RequestParam(required = false) @Nullable List<String> id,
            @RequestParam(required = false) @Nullable String q,
            @Parameter(description = Queries.ANY) @RequestParam(defaultValue = "false") boolean any,
            @Parameter(description = Queries.FILTER) @RequestParam(defaultValue = "") String filter,
            @Parameter(description = Queries.FIELD) @RequestParam(required = false) @Nullable List<String> field,
            HttpServletResponse response)
            throws IOException {
        boolean searching = q != null || !filter.isBlank() || field != null;
        if (id != null && searching) {
            throw Refusal.invalid("An export takes either ids or a query; leave one of them out");
        }
        DocumentCollection opened = library.open(collection);
        List<String> ids = id;
        if (ids == null) {
            Query query = Queries.narrowed(
                    q == null ? Query.all() : Queries.typed(q, any),
                    filter,
                    Objects.requireNonNullElse(field, List.of()));
            SearchResult found = searching
                    ? opened.search(query, SearchOptions.defaults().withLimit(0).withSnippets(false))
                    : opened.list();
            ids = found.hits().stream().map(hit -> hit.document().id()).toList();
        }
        opened.exportAsZip(ids, attachment(collection + ".zip", response));
    }

    private static OutputStream attachment(String name, HttpServletResponse response) throws IOException {
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment()
                        .filename(fileName(name), UTF_8)
                        .build()
                        .toString());
        return response.getOutputStream();
    }

    /** Makes a stranger's document name safe for a header. A long name keeps its end, which has the extension. */
    private static String fileName(String name) {
        String plain = name.substring(name.lastIndexOf('/') + 1)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\"\\\\;]", "_");
        int surplus = Math.max(0, plain.codePointCount(0, plain.length()) - 150);
        return plain.matches("\\.*") ? "document" : plain.substring(plain.offsetByCodePoints(0, surplus));
    }
}
