package org.veilsearch.gateway.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.web.internal.Refusal;

/** Stores uploaded files, or texts that come as JSON. */
@RestController
@Tag(name = "Documents")
record UploadRoutes(Library library, GatewaySettings settings) {
    private static final String EXAMPLE =
            "{\"name\": \"note.txt\", \"title\": \"A note\", \"text\": \"...\", \"fields\": {\"matter\": \"A-123\"}}";

    @Operation(
            summary = "Store files, or one text or an array of them",
            description =
                    "A mailbox becomes one document a mail. `replace` lets a document replace the one of its name. The status is 207 if only some were stored.",
            requestBody =
                    @RequestBody(
                            content = {
                                @Content(
                                        mediaType = MediaType.MULTIPART_FORM_DATA_VALUE,
                                        schema = @Schema(implementation = Form.class)),
                                @Content(
                                        mediaType = MediaType.APPLICATION_JSON_VALUE,
                                        schema = @Schema(implementation = Text.class))
                            }))
    @PostMapping(
            path = "/api/collections/{collection}/documents",
            consumes = {MediaType.MULTIPART_FORM_DATA_VALUE, MediaType.APPLICATION_JSON_VALUE})
    @ResponseStatus(HttpStatus.CREATED)
    ResponseEntity<Stored> addDocuments(
            @PathVariable String collection,
            @RequestParam(defaultValue = "false") boolean replace,
            @Parameter(
                            description =
                                    "Any text that is new for each request. A repeat of the request then stores nothing twice.")
                    @RequestHeader(name = "Idempotency-Key", defaultValue = "")
                    String idempotencyKey,
            HttpServletRequest request)
            throws IOException {
        DocumentCollection opened = library.open(collection);
        List<Outcome> outcomes = new ArrayList<>();
        AddOptions options = (idempotencyKey.isEmpty()
                        ? AddOptions.defaults()
                        : AddOptions.defaults().withIdempotencyKey(idempotencyKey))
                .withReplaceByName(replace)
                .withListener(each -> outcomes.add(Outcome.of(each)));
        if (MediaType.APPLICATION_JSON.includes(MediaType.parseMediaType(request.getContentType()))) {
            opened.addAll(
                    JsonBodies.readAll(request.getInputStream(), Text.class, EXAMPLE).stream()
                            .map(Text::document)
                            .toList(),
                    options);
        } else {
            try (MultipartUpload upload =
                    MultipartUpload.read(request, settings.uploadSize().toBytes())) {
                opened.addAll(
                        upload.documents((name, reason) -> outcomes.add(new Outcome(null, name, "failed", reason))),
                        options);
            }
        }
        List<Outcome> stored = outcomes.stream().filter(each -> each.id != null).toList();
        if (stored.isEmpty()) {
            throw new Refusal(
                    422,
                    "not-stored",
                    outcomes.stream()
                            .findFirst()
                            .map(each -> each.name + " was not stored: " + each.problem)
                            .orElse("The upload holds no document"));
        }
        return ResponseEntity.status(stored.size() < outcomes.size() ? HttpStatus.MULTI_STATUS : HttpStatus.CREATED)
                .body(new Stored(requireNonNull(stored.get(0).id), stored.get(0).name, outcomes));
    }

    /** The parts of a multipart upload, for the OpenAPI description. */
    record Form(
            @Schema(type = "string", format = "binary") String file,

            @Schema(description = "A JSON object of fields") @Nullable
            String fields) {}

    record Text(
            @Nullable String name,
            @Nullable String title,
            @Nullable String text,
            @Schema(format = "date-time") @Nullable String date,

            @Schema(description = "The application's own key. A later document with it takes this one's place.")
            @Nullable
            String source,

            @Nullable Map<String, Object> fields) {
        Document document() {
            if (name == null || name.isEmpty() || text == null) {
                throw JsonBodies.wrongForm(text == null ? "has no text" : "has no name", EXAMPLE);
            }
            Document.Builder document = Document.named(name)
                    .title(Objects.requireNonNullElse(title, ""))
                    .text(text);
            JsonFields.addTo(document, Objects.requireNonNullElse(fields, Map.of()));
            Optional.ofNullable(source).filter(given -> !given.isEmpty()).ifPresent(document::source);
            return (date == null ? document : document.date(JsonFields.instantOf(date))).build();
        }
    }

    /** The answer to an upload. Its id and name are those of the first document that was stored. */
    record Stored(String id, String name, List<Outcome> documents) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Outcome(
            @Nullable String id,
            String name,
            String status,
            @Nullable String problem) {
        static Outcome of(AddOutcome outcome) {
            return new Outcome(
                    outcome.id().orElse(null),
                    outcome.name(),
                    outcome.status().name().toLowerCase(Locale.ROOT),
                    outcome.problem().orElse(null));
        }
    }
}
