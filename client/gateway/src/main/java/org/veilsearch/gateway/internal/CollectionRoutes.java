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
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.web.internal.Refusal;

/** Lists, creates and drops collections. The routes that name none in their path check the permit themselves. */
@RestController
@RequestMapping("/api/collections")
@Tag(name = "Collections")
record CollectionRoutes(Library library) {
    private static final String EXAMPLE = "{\"name\": \"cases\", \"scheme\": \"compact\"}";

    @Operation(summary = "List the collections that the token can read")
    @GetMapping
    List<Listed> listCollections(@RequestAttribute(TokenCheck.PERMIT) Permit permit) {
        return library.list().stream()
                .filter(each -> permit.reaches(each.name()))
                .map(each -> new Listed(
                        each.name(),
                        each.scheme(),
                        each.documents(),
                        each.shared() || permit.readOnly(),
                        !each.shared() && permit.isMain()))
                .toList();
    }

    @Operation(
            summary = "Create a collection",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = NewCollection.class))))
    @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    Listed createCollection(@RequestAttribute(TokenCheck.PERMIT) Permit permit, InputStream body) throws IOException {
        NewCollection wanted = JsonBodies.read(body, NewCollection.class, EXAMPLE);
        if (wanted.name == null) {
            throw JsonBodies.wrongForm("has no name", EXAMPLE);
        }
        permit.require(wanted.name, true);
        DocumentCollection created = library.create(wanted.name, wanted.options());
        return new Listed(created.name(), created.scheme().toString(), 0, false, permit.isMain());
    }

    @Operation(summary = "Delete a collection and all its documents, for good")
    @DeleteMapping("/{collection}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void dropCollection(@PathVariable String collection) {
        library.open(collection).drop();
    }

    record NewCollection(
            @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
            String name,

            @Nullable String scheme,

            @Schema(
                    description =
                            "For `compact`: whose inflections free text follows, such as `german`, `de` or `none`. English by default.")
            @Nullable
            String language,

            @Nullable Boolean shareable) {
        CollectionOptions options() {
            try {
                CollectionOptions options = CollectionOptions.of(scheme == null ? Scheme.COMPACT : Scheme.named(scheme))
                        .withShareable(Objects.requireNonNullElse(shareable, false));
                return language == null ? options : options.withLanguage(language);
            } catch (IllegalArgumentException | VeilsearchException e) {
                throw Refusal.invalid(String.valueOf(e.getMessage()));
            }
        }
    }

    @Schema(name = "Collection")
    record Listed(
            String name,
            String scheme,
            long documents,
            boolean readOnly,

            @Schema(description = "Whether the token may manage its invitations and grants")
            boolean managesAccess) {}
}
