package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;

/** Stores uploaded files, or texts that come as JSON. */
@RestController
@Tag(name = "Documents")
record UploadRoutes(KeptCollections collections, GatewaySettings settings) {
    private static final String EXAMPLE =
            "{\"name\": \"note.txt\", \"title\": \"A note\", \"text\": \"...\", \"fields\": {\"matter\": \"A-123\"}}";

    @Operation(
            summary = "Store files, or one text or an array of them",
            description =
                    "A mailbox becomes one document a mail. `replace` lets a document replace the one of its name.",
            requestBody =
                    @RequestBody(
                            required = true,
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
    @ApiResponse(responseCode = "201", description = "All were stored")
    @ApiResponse(responseCode = "207", description = "Only some were stored")
    ResponseEntity<Outcomes.Stored> addDocuments(
            @PathVariable String collection,
            @RequestParam(defaultValue = "false") boolean replace,
            @Parameter(
                            description =
                                    "Any text that is new for each request. A repeat of the request then stores nothing twice.")
                    @RequestHeader(name = "Idempotency-Key", defaultValue = "")
                    String idempotencyKey,
            HttpServletRequest request)
            throws IOException {
        collections.require(collection);
        Outcomes outcomes = new Outcomes();
        AddOptions options = (idempotencyKey.isEmpty()
                        ? AddOptions.defaults()
                        : AddOptions.defaults().withIdempotencyKey(idempotencyKey))
                .withReplaceByName(replace);
        if (MediaType.APPLICATION_JSON.includes(MediaType.parseMediaType(request.getContentType()))) {
            List<Document> texts = JsonBodies.readAll(request.getInputStream(), Text.class, EXAMPLE).stream()
                    .map(Text::document)
                    .toList();
            store(collection, texts, options, outcomes);
        } else {
            try (MultipartUpload upload =
                    MultipartUpload.read(request, settings.uploadSize().toBytes(), Set.of())) {
                store(collection, upload.documents(outcomes), options, outcomes);
            }
        }
        return outcomes.answer();
    }

    private void store(String collection, Iterable<Document> documents, AddOptions options, Outcomes outcomes) {
        outcomes.of(
                options,
                listening -> collections.use(collection, opened -> {
                    outcomes.startOver();
                    return opened.addAll(documents, listening);
                }));
    }

    /** The parts of a multipart upload, for the OpenAPI description. */
    @Schema(name = "UploadForm")
    record Form(
            @ArraySchema(schema = @Schema(type = "string", format = "binary"))
            List<String> file,

            @Schema(description = "A JSON object of fields") @Nullable
            String fields,

            @Schema(description = "The date of the files that have none of their own", format = "date-time") @Nullable
            String date) {}

    @Schema(name = "NewText")
    record Text(
            @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
            String name,

            @Nullable String title,

            @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
            String text,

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
}
