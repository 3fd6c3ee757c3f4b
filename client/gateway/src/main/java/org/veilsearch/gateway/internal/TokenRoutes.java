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
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.web.internal.Refusal;

/** Manages the limited tokens. {@link TokenCheck} lets only the main token in. */
@RestController
@RequestMapping("/api/tokens")
@Tag(name = "Tokens")
record TokenRoutes(GatewayTokens tokens, Library library) {
    /** In place of the names: every collection, also those that are created later. */
    private static final List<String> ALL = List.of("*");

    private static final String EXAMPLE = "{\"label\": \"portal\", \"collections\": [\"cases\"], \"readOnly\": true}";

    @Operation(summary = "List the limited tokens, without their secrets")
    @GetMapping
    List<Permit> listTokens() {
        return tokens.list();
    }

    @Operation(
            summary =
                    "Issue a token. Unless told otherwise, it only reads, and only the collections that there are now",
            requestBody =
                    @RequestBody(
                            required = true,
                            content = @Content(schema = @Schema(implementation = NewToken.class))))
    @PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE)
    @ResponseStatus(HttpStatus.CREATED)
    IssuedToken issueToken(InputStream body) throws IOException {
        NewToken wanted = JsonBodies.read(body, NewToken.class, EXAMPLE);
        if (wanted.collections != null
                && (wanted.collections.isEmpty() || wanted.collections.stream().anyMatch(Objects::isNull))) {
            throw Refusal.invalid("Name at least one collection, or give \"collections\": [\"*\"] to allow them all");
        }
        List<String> collections = wanted.collections == null ? present() : wanted.collections;
        Permit permit = new Permit(
                Ids.random(),
                Objects.requireNonNullElse(wanted.label, ""),
                collections.equals(ALL)
                        ? List.of()
                        : collections.stream()
                                .map(Limits::requireCollectionName)
                                .toList(),
                Objects.requireNonNullElse(wanted.readOnly, true));
        return new IssuedToken(permit.id(), tokens.issue(permit), collections, permit.readOnly());
    }

    @Operation(summary = "Withdraw a limited token")
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void withdrawToken(@PathVariable String id) {
        if (!tokens.withdraw(id)) {
            throw new Refusal(ErrorCode.UNKNOWN_OBJECT, "There is no such token; list them for their ids");
        }
    }

    private List<String> present() {
        List<String> names = library.list().stream().map(Library.Entry::name).toList();
        if (names.isEmpty()) {
            throw Refusal.invalid("There is no collection yet; name those that the token is for in \"collections\"");
        }
        return names;
    }

    record NewToken(
            @Nullable String label,
            @Nullable List<String> collections,
            @Nullable Boolean readOnly) {}

    record IssuedToken(String id, String token, List<String> collections, boolean readOnly) {
        @Override
        public String toString() {
            return "IssuedToken[" + id + "]";
        }
    }
}
