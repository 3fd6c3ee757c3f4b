package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.web.internal.Refusal;

/** Makes, lists and revokes the grants of a collection. */
@RestController
@MainTokenOnly
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Invitations and grants")
record GrantRoutes(Library library) {
    private static final String EXAMPLE = "{\"identity\": \"the text of their identity file\", \"label\": \"auditor\"}";

    @Operation(summary = "List who a collection is shared with")
    @GetMapping("/grants")
    List<ListedGrant> listGrants(@PathVariable String collection) {
        return access(collection).grants().stream()
                .map(grant -> new ListedGrant(
                        grant.recipient(),
                        grant.label(),
                        grant.keywords(),
                        grant.createdAt().toString()))
                .toList();
    }

    @Operation(
            summary = "Let someone search and read a shareable collection",
            description = "With `recipient`, nothing is shared unless the identity has that fingerprint.",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = NewGrant.class))))
    @PostMapping(path = "/grants", consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    IssuedGrant share(@PathVariable String collection, InputStream body) throws IOException {
        NewGrant wanted = JsonBodies.read(body, NewGrant.class, EXAMPLE);
        Identity recipient = wanted.checkedIdentity();
        AccessControl access = access(collection);
        long exposed = access.countShared(wanted.options());
        Grant made = access.share(recipient, wanted.options());
        return new IssuedGrant(
                new String(made.encodeAsText(), UTF_8),
                made.fingerprint(),
                made.recipient(),
                made.address().toString(),
                exposed);
    }

    @Operation(summary = "End every grant to the identity with this fingerprint, and rotate")
    @DeleteMapping("/grants/{recipient}")
    Rotated revoke(@PathVariable String collection, @PathVariable String recipient) {
        AccessControl access = access(collection);
        Report report = access.revoke(recipient);
        return new Rotated(access.epoch(), report.problems());
    }

    private AccessControl access(String collection) {
        return library.open(collection).access();
    }

    record NewGrant(
            @Schema(
                    description = "The text that their `veilsearch identity` wrote",
                    requiredMode = Schema.RequiredMode.REQUIRED)
            @Nullable
            String identity,

            @Schema(description = "The fingerprint that they told you over another channel") @Nullable
            String recipient,

            @Nullable String label,

            @Schema(description = "In a `peks` inbox, shares the documents that have any of these") @Nullable
            List<String> keywords,

            @Schema(description = ServiceAddress.DESCRIPTION) @Nullable
            String address) {

        Identity checkedIdentity() {
            if (identity == null) {
                throw JsonBodies.wrongForm("has no identity", EXAMPLE);
            }
            Identity decoded;
            try {
                decoded = Identity.decode(identity.getBytes(UTF_8));
            } catch (VeilsearchException e) {
                throw Refusal.invalid(
                        "The identity cannot be read; give all the text that their `veilsearch identity` wrote. "
                                + e.getMessage());
            }
            if (recipient != null
                    && !recipient
                            .replaceAll("[\\s-]", "")
                            .equalsIgnoreCase(decoded.fingerprint().replace("-", ""))) {
                throw Refusal.invalid(
                        "The identity has another fingerprint, so nothing was shared; it may have been swapped on its way, so ask for both again");
            }
            return decoded;
        }

        ShareOptions options() {
            if (keywords != null && keywords.stream().anyMatch(Objects::isNull)) {
                throw JsonBodies.wrongForm("has a null in place of a keyword", "\"keywords\": [\"invoice\"]");
            }
            ShareOptions options = ShareOptions.defaults()
                    .withLabel(Objects.requireNonNullElse(label, ""))
                    .withKeywords(Objects.requireNonNullElse(keywords, List.of()));
            return address == null ? options : options.withAddress(ServiceAddress.read(address));
        }
    }

    record IssuedGrant(
            @Schema(description = "The text for the recipient's `veilsearch accept`")
            String grant,

            @Schema(description = "What that command must show")
            String fingerprint,

            String recipient,
            String address,

            @Schema(description = "How many documents it opens now")
            long documents) {}

    record ListedGrant(
            String recipient,
            String label,
            List<String> keywords,
            @Schema(format = "date-time") String createdAt) {}

    record Rotated(
            int epoch,

            @Schema(description = "The documents that could not be given a new capsule")
            List<String> problems) {}
}
