package org.veilsearch.gateway.internal;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.web.internal.Refusal;

/** Changes the titles, dates and fields of documents. */
@RestController
@RequestMapping(
        path = "/api/collections/{collection}/documents",
        consumes = {MediaType.APPLICATION_JSON_VALUE, "application/merge-patch+json"})
@Tag(name = "Documents")
record UpdateRoutes(Library library) {
    private static final String EXAMPLE = "{\"fields\": {\"status\": \"closed\", \"draft\": null}}";

    /** A proxy that compresses an answer makes its tag weak, and the version in it still holds. */
    private static final Pattern VERSION_TAG = Pattern.compile("(?:W/)?\"(\\d{1,18})\"|(\\d{1,18})");

    static String tagOf(DocumentInfo document) {
        return "\"" + document.version() + "\"";
    }

    @Operation(
            summary = "Change a document's title, date or fields",
            description =
                    "What the body does not name stays. With If-Match, the status is 412 unless the document has that ETag.",
            requestBody =
                    @RequestBody(required = true, content = @Content(schema = @Schema(implementation = Patch.class))))
    @PatchMapping("/{id}")
    ResponseEntity<Answers.Described> updateDocument(
            @PathVariable String collection,
            @PathVariable String id,
            @RequestHeader(name = HttpHeaders.IF_MATCH, defaultValue = "*") String ifMatch,
            InputStream body)
            throws IOException {
        DocumentUpdate update = readUpdate(body);
        if (!ifMatch.strip().equals("*")) {
            Matcher tag = VERSION_TAG.matcher(ifMatch.strip());
            if (!tag.matches()) {
                throw new Refusal(
                        412, "stale-version", "If-Match is not one of this document's ETags; send one such as \"3\"");
            }
            update = update.withExpectedVersion(Long.parseLong(requireNonNullElse(tag.group(1), tag.group(2))));
        }
        DocumentInfo updated = library.open(collection).update(id, update);
        return ResponseEntity.ok().eTag(tagOf(updated)).body(Answers.Described.of(updated));
    }

    @Operation(
            summary = "Make the same change to all these documents, or to none",
            requestBody =
                    @RequestBody(required = true, content = @Content(schema = @Schema(implementation = Patch.class))))
    @PatchMapping
    List<Answers.Described> updateDocuments(
            @PathVariable String collection, @RequestParam List<String> id, InputStream body) throws IOException {
        return library.open(collection).updateAll(id, readUpdate(body)).stream()
                .map(Answers.Described::of)
                .toList();
    }

    private static DocumentUpdate readUpdate(InputStream body) throws IOException {
        return JsonFields.checked(JsonBodies.read(body, Patch.class, EXAMPLE)::update);
    }

    record Patch(
            @Nullable String title,
            @Schema(format = "date-time") @Nullable String date,

            @Schema(description = "Each field's new values, or null to take it away") @Nullable
            Map<String, @Nullable Object> fields,

            @Schema(description = "Values to add to those that each field has") @Nullable
            Map<String, Object> add) {
        DocumentUpdate update() {
            DocumentUpdate update = title == null
                    ? DocumentUpdate.none()
                    : DocumentUpdate.none().withTitle(title);
            update = date == null ? update : update.withDate(JsonFields.instantOf(date));
            for (Map.Entry<String, @Nullable Object> field :
                    fields == null ? Set.<Map.Entry<String, @Nullable Object>>of() : fields.entrySet()) {
                update = update.withField(
                        field.getKey(),
                        field.getValue() == null ? List.of() : JsonFields.values(field.getKey(), field.getValue()));
            }
            for (Map.Entry<String, Object> field :
                    requireNonNullElse(add, Map.<String, Object>of()).entrySet()) {
                for (String value : JsonFields.values(field.getKey(), field.getValue())) {
                    update = update.withAddedValue(field.getKey(), value);
                }
            }
            return update;
        }
    }
}
