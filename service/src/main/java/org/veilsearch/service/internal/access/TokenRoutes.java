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
import org.veilsearch.service.internal.catalog.StoredCollection;

@RestController
@RequestMapping("/v1/collections/{name}/tokens")
record TokenRoutes(Tokens tokens) {
    @Operation(summary = "Issue a token for this collection")
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Messages.IssuedToken issueToken(
            StoredCollection collection, Caller caller, @RequestBody Messages.NewToken request) {
        return tokens.issue(collection, caller, request);
    }

    @Operation(summary = "List this collection's tokens, without their secrets")
    @GetMapping
    List<Messages.TokenSummary> listTokens(StoredCollection collection) {
        return tokens.list(collection);
    }

    @Operation(summary = "Revoke a token")
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeToken(StoredCollection collection, @PathVariable String id) {
        tokens.revoke(collection, Ids.require(id));
    }
}
