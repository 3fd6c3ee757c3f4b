package org.veilsearch.service.internal.access;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;

@RestController
@RequestMapping("/v1/collections/{name}/tokens")
final class TokenRoutes {
    private final Addressed addressed;
    private final Tokens tokens;

    TokenRoutes(Addressed addressed, Tokens tokens) {
        this.addressed = addressed;
        this.tokens = tokens;
    }

    @Operation(summary = "Issue a token for this collection")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Messages.IssuedToken issueToken(@PathVariable String name, @RequestBody Messages.NewToken request) {
        return tokens.issue(addressed.collection(name), request);
    }

    @Operation(summary = "List this collection's tokens, without their secrets")
    @GetMapping
    List<Messages.TokenSummary> listTokens(@PathVariable String name) {
        return tokens.list(addressed.collection(name));
    }

    @Operation(summary = "Revoke a token")
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeToken(@PathVariable String name, @PathVariable String id) {
        tokens.revoke(addressed.collection(name), Ids.require(id));
    }
}
