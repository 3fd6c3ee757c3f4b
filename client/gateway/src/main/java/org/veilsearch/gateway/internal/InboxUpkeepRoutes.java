package org.veilsearch.gateway.internal;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.sdk.ProgressListener;

/** Upgrades an inbox, and gives its documents more keywords. Both change what its grants open. */
@RestController
@MainTokenOnly
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Invitations and grants")
record InboxUpkeepRoutes(Library library) {
    private static final String EXAMPLE = "{\"keywords\": [\"invoice\"]}";

    @Operation(
            summary = "Move an inbox of release 1 to the latest format",
            description =
                    "That ends its invitations, grants and tokens, and gives its documents new ids. A repeat goes on where it was interrupted.")
    @PostMapping("/upgrade")
    Upgraded upgrade(@PathVariable String collection) {
        Library.Location inbox = library.locate(collection);
        return new Upgraded(
                inbox.client().upgrade(inbox.name(), ProgressListener.NONE).documents());
    }

    @Operation(
            summary = "Give a document of a `peks` inbox more keywords, which find it and whose grants open it",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = NewKeywords.class))))
    @PostMapping(path = "/documents/{id}/keywords", consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void addKeywords(@PathVariable String collection, @PathVariable String id, InputStream body) throws IOException {
        List<String> keywords = JsonBodies.read(body, NewKeywords.class, EXAMPLE).keywords;
        if (keywords == null || keywords.isEmpty() || keywords.stream().anyMatch(Objects::isNull)) {
            throw JsonBodies.wrongForm("needs a list of keywords, each a text", EXAMPLE);
        }
        library.open(collection).access().addKeywords(id, keywords);
    }

    record NewKeywords(
            @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
            List<String> keywords) {}

    record Upgraded(
            @Schema(description = "How many were moved: none if it needed no upgrade")
            long documents) {}
}
