package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.StoredDocument;

/** Lists, reads and removes documents. {@link UploadRoutes} stores them, and {@link DownloadRoutes} gives their originals. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Documents")
record DocumentRoutes(Library library, KeptCollections collections) {
    @Operation(summary = "List documents, newest first unless sorted, or the one with a source; a limit of 0 means all")
    @GetMapping("/documents")
    Listing listDocuments(
            @PathVariable String collection,
            @RequestParam(defaultValue = "100") int limit,
            @RequestParam(defaultValue = "1") int page,
            @RequestParam(defaultValue = "") String sort,
            @RequestParam(required = false) @Nullable String source,
            @Parameter(description = "Lists only the documents whose text could not be fully read.")
                    @RequestParam(defaultValue = "false")
                    boolean unindexed) {
        Paging paging = new Paging(limit, page);
        if (source != null) {
            List<Answers.Described> found = collections.use(collection, opened -> opened.findBySource(source)).stream()
                    .filter(document -> !unindexed || document.textProblem().isPresent())
                    .map(Answers.Described::of)
                    .toList();
            return new Listing(found.size(), found, 1, false, List.of(), List.of());
        }
        SearchOptions options =
                SearchRoutes.sorted(unindexed ? SearchOptions.defaults().withLimit(0) : paging.options(), sort);
        SearchResult result = collections.use(collection, opened -> opened.list(options));
        List<Answers.Described> listed = result.hits().stream()
                .map(Hit::document)
                .filter(document -> !unindexed || document.textProblem().isPresent())
                .map(Answers.Described::of)
                .toList();
        long total = unindexed ? listed.size() : result.total();
        return new Listing(
                total,
                unindexed ? paging.of(listed) : listed,
                page,
                paging.hasMore(total),
                result.setAside(),
                result.notes());
    }

    @Operation(
            summary = "Get a document's text and stored fields, and with `q` the places that a search would highlight")
    @GetMapping("/documents/{id}/text")
    ResponseEntity<Answers.DocumentText> readText(
            @PathVariable String collection,
            @PathVariable String id,
            @RequestParam(defaultValue = "") String q,
            @Parameter(description = Queries.ANY) @RequestParam(defaultValue = "false") boolean any) {
        return collections.use(collection, opened -> {
            StoredDocument document = opened.read(id);
            List<Snippet.Span> highlights =
                    q.isBlank() ? null : opened.highlight(Queries.typed(q, any), document.text());
            return ResponseEntity.ok()
                    .eTag(UpdateRoutes.tagOf(document.info()))
                    .body(Answers.DocumentText.of(document, highlights));
        });
    }

    @Operation(summary = "Get the texts and stored fields of several documents, in the order of their ids")
    @GetMapping("/texts")
    List<Answers.DocumentText> readTexts(@PathVariable String collection, @RequestParam List<String> id) {
        return collections.use(collection, opened -> opened.readAll(id)).stream()
                .map(document -> Answers.DocumentText.of(document, null))
                .toList();
    }

    @Operation(summary = "Remove a document or an earlier version")
    @DeleteMapping("/documents/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeDocument(@PathVariable String collection, @PathVariable String id) {
        library.open(collection).remove(List.of(id));
    }

    @Operation(summary = "Remove all these documents and earlier versions, or none")
    @DeleteMapping("/documents")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void removeDocuments(@PathVariable String collection, @RequestParam List<String> id) {
        library.open(collection).remove(id);
    }

    record Listing(
            long total,
            List<Answers.Described> documents,
            int page,
            boolean more,
            List<String> setAside,
            List<String> notes) {}
}
