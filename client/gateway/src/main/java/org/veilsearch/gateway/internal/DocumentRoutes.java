package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.sdk.internal.HitJson;

/** Lists, reads and removes documents. {@link UploadRoutes} stores them. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Documents")
record DocumentRoutes(Library library) {
    @Operation(summary = "List documents, newest first unless sorted, or the one with a source; a limit of 0 means all")
    @GetMapping("/documents")
    Listing listDocuments(
            @PathVariable String collection,
            @RequestParam(defaultValue = "100") int limit,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "") String sort,
            @RequestParam(required = false) @Nullable String source) {
        Paging paging = new Paging(limit, page);
        if (source != null) {
            List<Map<String, Object>> found = library.open(collection).findBySource(source).stream()
                    .map(HitJson::of)
                    .toList();
            return new Listing(found.size(), found, 1, false, List.of());
        }
        SearchResult result = library.open(collection).list(SearchRoutes.sorted(paging.options(), sort));
        return new Listing(
                result.total(),
                result.hits().stream().map(HitJson::of).toList(),
                page,
                paging.hasMore(result),
                result.setAside());
    }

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
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        response.setContentLengthLong(document.size());
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                ContentDisposition.attachment()
                        .filename(fileName(document.fileName()), UTF_8)
                        .build()
                        .toString());
        opened.get(document.id(), response.getOutputStream());
    }

    @Operation(summary = "Get a document's text and stored fields")
    @GetMapping("/documents/{id}/text")
    Map<String, Object> readText(
            @PathVariable String collection, @PathVariable String id, HttpServletResponse response) {
        StoredDocument document = library.open(collection).read(id);
        response.setHeader(HttpHeaders.ETAG, UpdateRoutes.tagOf(document.info()));
        return HitJson.of(document);
    }

    @Operation(summary = "Get the texts and stored fields of several documents, in the order of their ids")
    @GetMapping("/texts")
    List<Map<String, Object>> readTexts(@PathVariable String collection, @RequestParam List<String> id) {
        return library.open(collection).readAll(id).stream().map(HitJson::of).toList();
    }

    @Operation(summary = "Remove a document or an earlier version")
    @DeleteMapping("/documents/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeDocument(@PathVariable String collection, @PathVariable String id) {
        library.open(collection).remove(List.of(id));
    }

    /** Makes a stranger's document name safe for a header. A long name keeps its end, which has the extension. */
    private static String fileName(String name) {
        String plain = name.substring(name.lastIndexOf('/') + 1)
                .replaceAll("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}\"\\\\;]", "_");
        int surplus = Math.max(0, plain.codePointCount(0, plain.length()) - 150);
        return plain.matches("\\.*") ? "document" : plain.substring(plain.offsetByCodePoints(0, surplus));
    }

    record Listing(long total, List<Map<String, Object>> documents, int page, boolean more, List<String> setAside) {}
}
