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
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.web.internal.Refusal;

/** Makes, lists and cancels the invitations to an inbox. */
@RestController
@MainTokenOnly
@RequestMapping("/api/collections/{collection}")
@Tag(name = "Invitations and grants")
record InvitationRoutes(Library library) {
    private static final String EXAMPLE = "{\"label\": \"front desk\"}";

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
        NewInvitation wanted = JsonBodies.read(body, NewInvitation.class, EXAMPLE);
        String label = Objects.requireNonNullElse(wanted.label, "");
        Invitation made = wanted.address == null
                ? access(collection).invite(label)
                : access(collection).invite(label, ServiceAddress.read(wanted.address));
        return new IssuedInvitation(
                new String(made.encodeAsText().expose(), UTF_8),
                made.fingerprint(),
                made.address().toString());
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

    record NewInvitation(
            @Schema(description = "Marks what this sender sends. The service can read it.") @Nullable
            String label,

            @Schema(description = ServiceAddress.DESCRIPTION) @Nullable
            String address) {}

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
}
