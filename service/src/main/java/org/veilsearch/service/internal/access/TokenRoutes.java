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
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;

@RestController
@RequestMapping("/v1/collections/{name}/tokens")
record TokenRoutes(Tokens tokens, EndedAccess ended, CollectionTable collections) {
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

    @Operation(summary = "Revoke a token, and all that it issued")
    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void revokeToken(StoredCollection collection, @PathVariable String id) {
        tokens.revoke(collection, Ids.require(id));
    }

    @Operation(summary = "End the tokens and grants that the caller knows as ended, and list all that are")
    @PostMapping("/ended")
    Endings.Listed mergeEnded(StoredCollection collection, @RequestBody Endings.Listed known) {
        return collections.compute(collection, () -> {
            ended.end(collection.id(), known.ids());
            return new Endings.Listed(ended.ids(collection.id()));
        });
    }

    @Operation(summary = "Let the tokens and grants that a restore suspended work again")
    @PostMapping("/resume")
    Endings.Resumed resumeTokens(StoredCollection collection) {
        return new Endings.Resumed(tokens.resume(collection));
    }
}
