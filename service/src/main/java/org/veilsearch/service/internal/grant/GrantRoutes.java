package org.veilsearch.service.internal.grant;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.AccessRules;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.web.Binary;

@RestController
@RequestMapping("/v1/collections/{name}")
final class GrantRoutes {
    private final Addressed addressed;
    private final CollectionTable collections;
    private final Grants grants;
    private final Capsules capsules;

    GrantRoutes(Addressed addressed, CollectionTable collections, Grants grants, Capsules capsules) {
        this.addressed = addressed;
        this.collections = collections;
        this.grants = grants;
        this.capsules = capsules;
    }

    @Operation(summary = "Store a grant, and issue its reader's token")
    @PutMapping("/grants/{id}")
    @ResponseStatus(HttpStatus.CREATED)
    Messages.IssuedToken putGrant(
            @PathVariable String name, @PathVariable String id, @RequestBody GrantMessages.NewGrant grant) {
        return grants.create(addressed.collection(name), Ids.require(id), grant);
    }

    @Operation(summary = "List the grants, with what their owner sealed about each")
    @GetMapping("/grants")
    List<GrantMessages.GrantSummary> listGrants(@PathVariable String name) {
        return grants.list(addressed.collection(name));
    }

    @Operation(summary = "Get the sealed keys of the caller's own grant")
    @GetMapping("/grant")
    GrantMessages.RecipientKeys getOwnGrant(@PathVariable String name) {
        addressed.collection(name);
        return grants.keysOf(AccessRules.caller()
                .grant()
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_OBJECT, "This token has no grant; use a grant's token")));
    }

    @Operation(summary = "Start the next epoch, renewing or revoking each grant")
    @PutMapping("/epoch")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void startEpoch(@PathVariable String name, @RequestBody GrantMessages.NewEpoch epoch) {
        grants.startEpoch(addressed.collection(name), epoch);
    }

    @Operation(summary = "List the wrapped keys of the next documents that need a new capsule, until the list is empty")
    @GetMapping(path = "/capsules", produces = Binary.TYPE)
    byte[] listStaleCapsules(@PathVariable String name, @RequestParam(defaultValue = "0") long after) {
        return capsules.stale(addressed.collection(name), after).encode();
    }

    @Operation(summary = "Replace documents' capsules with ones of the current epoch")
    @PutMapping(path = "/capsules", consumes = Binary.TYPE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void replaceCapsules(@PathVariable String name, @RequestParam int epoch, @RequestBody byte[] body) {
        StoredCollection collection = addressed.collection(name);
        DocumentKeys keys = DocumentKeys.decode(body);
        collections.write(collection, () -> capsules.replace(collection, epoch, keys));
    }
}
