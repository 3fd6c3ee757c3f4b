package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.parameters.RequestBody;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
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
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.web.internal.Refusal;

/** Makes, lists and ends invitations and grants. {@link TokenCheck} lets only the main token in. */
@RestController
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Invitations and grants")
record AccessRoutes(Library library) {
    private static final String INVITATION_EXAMPLE = "{\"label\": \"front desk\"}";
    private static final String GRANT_EXAMPLE =
            "{\"identity\": \"the text of their identity file\", \"label\": \"auditor\"}";
    private static final String KEYWORDS_EXAMPLE = "{\"keywords\": [\"invoice\"]}";
    private static final String ADDRESS =
            "The service's address as the other side reaches it, if that differs from the gateway's";

    @Operation(summary = "List an inbox's invitations that still work")
    @GetMapping("/invitations")
    List<ListedInvitation> listInvitations(@PathVariable String collection) {
        return invitationsOf(access(collection));
    }

    @Operation(
            summary = "Make an invitation with which someone can send to an inbox",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = NewInvitation.class))))
    @PostMapping(path = "/invitations", consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    IssuedInvitation invite(@PathVariable String collection, InputStream body) throws IOException {
        NewInvitation wanted = JsonBodies.read(body, NewInvitation.class, INVITATION_EXAMPLE);
        String label = Objects.requireNonNullElse(wanted.label, "");
        Invitation made = wanted.address == null
                ? access(collection).invite(label)
                : access(collection).invite(label, addressOf(wanted.address));
        return new IssuedInvitation(
                new String(made.encodeAsText().expose(), UTF_8),
                made.fingerprint(),
                made.address().toString());
    }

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

    @Operation(summary = "Stop an invitation from sending")
    @DeleteMapping("/invitations/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void cancelInvitation(@PathVariable String collection, @PathVariable String id) {
        AccessControl access = access(collection);
        if (invitationsOf(access).stream().noneMatch(each -> each.id.equals(id))) {
            throw new Refusal(ErrorCode.UNKNOWN_OBJECT, "There is no such invitation; list them for their ids");
        }
        access.withdrawToken(id);
    }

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
        NewGrant wanted = JsonBodies.read(body, NewGrant.class, GRANT_EXAMPLE);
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

    @Operation(
            summary = "Give a document of a `peks` inbox more keywords, which find it and whose grants open it",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = NewKeywords.class))))
    @PostMapping(path = "/documents/{id}/keywords", consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void addKeywords(@PathVariable String collection, @PathVariable String id, InputStream body) throws IOException {
        List<String> keywords = JsonBodies.read(body, NewKeywords.class, KEYWORDS_EXAMPLE).keywords;
        if (keywords == null || keywords.isEmpty() || keywords.stream().anyMatch(Objects::isNull)) {
            throw JsonBodies.wrongForm("needs a list of keywords, each a text", KEYWORDS_EXAMPLE);
        }
        access(collection).addKeywords(id, keywords);
    }

    private AccessControl access(String collection) {
        return library.open(collection).access();
    }

    private static List<ListedInvitation> invitationsOf(AccessControl access) {
        return access.tokens().stream()
                .filter(token -> token.role() == TokenRole.SENDER)
                .map(token -> new ListedInvitation(
                        token.id(), token.label(), token.createdAt().toString()))
                .toList();
    }

    private static URI addressOf(String address) {
        try {
            return Addresses.require(new URI(address.strip()));
        } catch (URISyntaxException | VeilsearchException e) {
            throw Refusal.invalid("The address is not a plain URL; give one such as https://vault.example.org");
        }
    }

    record NewInvitation(
            @Schema(description = "Marks what this sender sends. The service can read it.") @Nullable
            String label,

            @Schema(description = ADDRESS) @Nullable String address) {}

    record IssuedInvitation(
            @Schema(description = "The text for the sender. It holds a token, and cannot be shown again.")
            String invitation,

            String fingerprint,
            String address) {
        @Override
        public String toString() {
            return "IssuedInvitation[" + fingerprint + "]";
        }
    }

    record ListedInvitation(
            String id,
            String label,
            @Schema(format = "date-time") String createdAt) {}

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

            @Schema(description = ADDRESS) @Nullable String address) {

        Identity checkedIdentity() {
            if (identity == null) {
                throw JsonBodies.wrongForm("has no identity", GRANT_EXAMPLE);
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
            return address == null ? options : options.withAddress(addressOf(address));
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

    record NewKeywords(
            @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
            List<String> keywords) {}

    record Rotated(
            int epoch,

            @Schema(description = "The documents that could not be given a new capsule")
            List<String> problems) {}

    record Upgraded(
            @Schema(description = "How many were moved: none if it needed no upgrade")
            long documents) {}
}
