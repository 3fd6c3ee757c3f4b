package org.veilsearch.service.internal.ranked;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.kind.CollectionKinds;
import org.veilsearch.service.internal.web.Binary;

@RestController
record RankedRoutes(CollectionKinds kinds, RankedQueries queries) {

    @Operation(summary = "Answer one round of a ranked search; the first brings the query")
    @PostMapping(path = "/v1/collections/{name}/search/ranked", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchRanked(StoredCollection collection, Caller caller, @RequestBody byte[] round) {
        if (!(kinds.of(collection.scheme()) instanceof RankedKind)) {
            throw new ServiceException(
                    ErrorCode.WRONG_SCHEME,
                    "The collection '" + collection.name() + "' is not ranked; use its scheme's route");
        }
        return queries.answer(collection, caller, RankedRound.decode(round)).encode();
    }

    /** The two ranked schemes differ only in the back end that a collection's key selects. */
    @Configuration(proxyBeanMethods = false)
    static class Schemes {
        @Bean
        CollectionKind ranked(Forests forests, RankedQueries queries) {
            return new RankedKind("ranked", true, forests, queries);
        }

        @Bean
        CollectionKind rankedPaillier(Forests forests, RankedQueries queries) {
            return new RankedKind("ranked-paillier", false, forests, queries);
        }
    }
}
