package org.veilsearch.service.internal.grant;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.web.Binary;

@RestController
@RequestMapping("/v1/collections/{name}")
record GrantRoutes(CollectionTable collections, Grants grants, Capsules capsules) {
    @Operation(summary = "Store a grant, and issue its reader's token")
    @PutMapping("/grants/{id}")
    @ResponseStatus(HttpStatus.CREATED)
    Messages.IssuedToken putGrant(
            StoredCollection collection,
            Caller caller,
            @PathVariable String id,
            @RequestBody GrantMessages.NewGrant grant) {
        return grants.create(collection, caller, Ids.require(id), grant);
    }

    @Operation(summary = "List the grants, with what their owner sealed about each")
    @GetMapping("/grants")
    List<GrantMessages.GrantSummary> listGrants(StoredCollection collection) {
        return grants.list(collection);
    }

    @Operation(summary = "Get the sealed keys of the caller's own grant")
    @GetMapping("/grant")
    GrantMessages.RecipientKeys getOwnGrant(StoredCollection collection, Caller caller) {
        Caller.Grant grant = caller.grant()
                .orElseThrow(() ->
                        new ServiceException(ErrorCode.UNKNOWN_OBJECT, "This token has no grant; use a grant's token"));
        return grants.keysOf(collection, grant);
    }

    @Operation(summary = "Start the next epoch, renewing or revoking each grant")
    @PutMapping("/epoch")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void startEpoch(StoredCollection collection, @RequestBody GrantMessages.NewEpoch epoch) {
        grants.startEpoch(collection, epoch);
    }

    @Operation(summary = "List the wrapped keys of the next documents that need a new capsule, until the list is empty")
    @GetMapping(path = "/capsules", produces = Binary.TYPE)
    byte[] listStaleCapsules(StoredCollection collection, @RequestParam(defaultValue = "0") long after) {
        return capsules.stale(collection, after).encode();
    }

    @Operation(summary = "Replace documents' capsules with ones of the current epoch")
    @PutMapping(path = "/capsules", consumes = Binary.TYPE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void replaceCapsules(StoredCollection collection, @RequestParam int epoch, @RequestBody byte[] body) {
        DocumentKeys keys = DocumentKeys.decode(body);
        collections.write(collection, () -> capsules.replace(collection, epoch, keys));
    }

    @Operation(summary = "Read documents' keyword wraps as they are stored")
    @PostMapping(path = "/wraps/read", produces = Binary.TYPE)
    byte[] readWraps(StoredCollection collection, @RequestBody Messages.DocumentIds wanted) {
        return capsules.wraps(
                        collection,
                        wanted.documents().stream().map(DocumentId::new).toList())
                .encode();
    }
}
