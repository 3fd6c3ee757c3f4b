package org.veilsearch.service.internal.access;

import static org.veilsearch.protocol.internal.CreatorMessages.requireName;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.CreatorMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.StoredCollection;

/** Manages creators. {@link AccessRules} lets only the admin in. */
@RestController
@RequestMapping("/v1/creators/{creator}")
record CreatorRoutes(CreatorTokens creators) {
    @Operation(summary = "Issue a token that creates collections, and owns only those of this creator")
    @PostMapping("/tokens")
    @ResponseStatus(HttpStatus.CREATED)
    Messages.IssuedToken issueCreatorToken(
            @PathVariable String creator, @RequestBody CreatorMessages.NewCreatorToken request) {
        return creators.issue(requireName(creator), request.expiresAt());
    }

    @Operation(summary = "List this creator's tokens, without their secrets")
    @GetMapping("/tokens")
    List<CreatorMessages.CreatorToken> listCreatorTokens(@PathVariable String creator) {
        return creators.list(requireName(creator));
    }

    @Operation(summary = "Withdraw a creator's token, and all that it issued")
    @DeleteMapping("/tokens/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void withdrawCreatorToken(@PathVariable String creator, @PathVariable String id) {
        creators.withdraw(requireName(creator), Ids.require(id));
    }

    @Operation(summary = "Make an existing collection this creator's")
    @PutMapping("/collections/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void giveCollection(@PathVariable String creator, StoredCollection collection) {
        creators.give(requireName(creator), collection);
    }
}
