package org.veilsearch.examples.notes;

import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.QuerySyntaxException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.Veilsearch;

@RestController
@RequestMapping("/customers/{customer:[a-z0-9]{1,40}}/notes")
class NotesController {
    private final Veilsearch client;

    NotesController(Veilsearch client) {
        this.client = client;
    }

    @PutMapping("/{name}")
    void store(@PathVariable String customer, @PathVariable String name, @RequestBody String text) {
        notesOf(customer).add(Document.named(name).text(text).source(name).build());
    }

    /** Only the status is sent, and a note that is stored again keeps it. */
    @PutMapping("/{name}/status")
    void setStatus(@PathVariable String customer, @PathVariable String name, @RequestBody String status) {
        DocumentCollection notes = notesOf(customer);
        DocumentInfo note =
                notes.findBySource(name).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
        notes.update(note.id(), DocumentUpdate.none().withField("status", status));
    }

    @GetMapping
    List<Found> search(@PathVariable String customer, @RequestParam String words) {
        return notesOf(customer)
                .search(Query.words(words), SearchOptions.defaults().withSort(Sort.ascending("name")))
                .hits()
                .stream()
                .map(hit -> new Found(
                        hit.document().name(),
                        hit.fields(),
                        hit.snippet().map(Snippet::text).orElse("")))
                .toList();
    }

    @GetMapping("/statuses")
    Map<String, Long> countByStatus(@PathVariable String customer) {
        return notesOf(customer)
                .search(Query.all(), SearchOptions.defaults().withCountBy("status"))
                .counts()
                .getOrDefault("status", Map.of());
    }

    @ExceptionHandler
    ProblemDetail noWords(QuerySyntaxException failure) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, failure.getMessage());
    }

    /** The client keeps those that were used last in memory, so there is nothing to cache here. */
    private DocumentCollection notesOf(String customer) {
        return client.openOrCreate("customer-" + customer, CollectionOptions.of(Scheme.COMPACT));
    }

    record Found(String name, Map<String, List<String>> fields, String snippet) {}
}
