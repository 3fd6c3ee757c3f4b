package org.veilsearch.gateway.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.web.internal.Refusal;

/** Sends to someone's inbox, and absorbs one's own. */
@RestController
@Tag(name = "Inboxes")
record InboxRoutes(Library library, ConnectionOptions sending, GatewaySettings settings) {
    private static final String EXAMPLE = "{\"inbox\": \"tips\", \"move\": true}";

    /** It names no collection, so only the main token gets in. An invitation makes the gateway call the address in it. */
    @Operation(
            summary = "Send files to the inbox of an invitation",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = SendForm.class))))
    @ApiResponse(responseCode = "201", description = "All were sent")
    @ApiResponse(responseCode = "207", description = "Only some were sent")
    @PostMapping(path = "/api/send", consumes = MediaType.MULTIPART_FORM_DATA_VALUE)
    ResponseEntity<Outcomes.Stored> send(
            @Parameter(description = "Leaves out the files' names and times.") @RequestParam(defaultValue = "false")
                    boolean anonymous,
            HttpServletRequest request)
            throws IOException {
        try (MultipartUpload upload = MultipartUpload.read(
                request, settings.uploadSize().toBytes(), Set.of("invitation", MultipartUpload.KEYWORD))) {
            Invitation invitation = invitationOf(upload.texts("invitation"))
                    .withConnection(sending)
                    .withAnonymity(anonymous);
            Outcomes outcomes = new Outcomes();
            outcomes.of(AddOptions.defaults(), listening -> invitation.sendAll(upload.documents(outcomes), listening));
            return outcomes.answer();
        }
    }

    @Operation(
            summary = "Copy an inbox's documents into this full-text collection, each only once",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = Absorption.class))))
    @ApiResponse(responseCode = "200", description = "All are here")
    @ApiResponse(responseCode = "207", description = "Some could not be copied")
    @PostMapping(path = "/api/collections/{collection}/absorb", consumes = MediaType.APPLICATION_JSON_VALUE)
    ResponseEntity<Absorbed> absorb(
            @RequestAttribute(TokenCheck.PERMIT) Permit permit, @PathVariable String collection, InputStream body)
            throws IOException {
        Absorption wanted = JsonBodies.read(body, Absorption.class, EXAMPLE);
        if (wanted.inbox == null) {
            throw JsonBodies.wrongForm("names no inbox", EXAMPLE);
        }
        boolean move = Objects.requireNonNullElse(wanted.move, false);
        permit.require(wanted.inbox, move);
        DocumentCollection target = library.open(collection);
        DocumentCollection inbox = library.open(wanted.inbox);
        Outcomes outcomes = new Outcomes();
        Absorbed absorbed = new Absorbed(outcomes.of(AddOptions.defaults(), listening -> {
            if (move) {
                target.absorbAndRemove(inbox, listening);
            } else {
                target.absorb(inbox, listening);
            }
        }));
        return ResponseEntity.status(outcomes.isWhole() ? HttpStatus.OK : HttpStatus.MULTI_STATUS)
                .body(absorbed);
    }

    private static Invitation invitationOf(List<String> parts) {
        if (parts.size() != 1) {
            throw Refusal.invalid(
                    "The request needs one part named \"invitation\"; send it as curl -F invitation=@tips.invitation does");
        }
        try {
            return Invitation.decode(SecretBytes.copyOf(parts.get(0).getBytes(UTF_8)));
        } catch (VeilsearchException e) {
            throw Refusal.invalid("The invitation cannot be read; send all of its text. " + e.getMessage());
        }
    }

    /** The parts of the request, for the OpenAPI description. */
    record SendForm(
            String invitation,

            @ArraySchema(schema = @Schema(type = "string", format = "binary"))
            List<String> file,

            @Schema(description = "Words that find each of these documents") @Nullable
            List<String> keyword,

            @Schema(description = "A JSON object of fields") @Nullable
            String fields,

            @Schema(format = "date-time") @Nullable String date) {}

    record Absorption(
            @Schema(requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
            String inbox,

            @Schema(description = "Then removes from the inbox what is safely copied") @Nullable
            Boolean move) {}

    record Absorbed(List<Outcomes.Outcome> documents) {}
}
