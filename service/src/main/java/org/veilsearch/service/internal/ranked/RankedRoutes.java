package org.veilsearch.service.internal.ranked;

import io.swagger.v3.oas.annotations.Operation;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.service.internal.access.Addressed;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.kind.CollectionKind;
import org.veilsearch.service.internal.kind.Kinds;
import org.veilsearch.service.internal.web.Binary;

@RestController
class RankedRoutes {
    private final Addressed addressed;
    private final Kinds kinds;
    private final RankedQueries queries;

    RankedRoutes(Addressed addressed, Kinds kinds, RankedQueries queries) {
        this.addressed = addressed;
        this.kinds = kinds;
        this.queries = queries;
    }

    @Operation(summary = "Answer one round of a ranked search; the first brings the query")
    @PostMapping(path = "/v1/collections/{name}/search/ranked", consumes = Binary.TYPE, produces = Binary.TYPE)
    byte[] searchRanked(@PathVariable String name, @RequestBody byte[] round) {
        StoredCollection collection = addressed.collection(name);
        if (!(kinds.of(collection.scheme()) instanceof RankedKind)) {
            throw new ServiceException(
                    ErrorCode.WRONG_SCHEME, "The collection '" + name + "' is not ranked; use its scheme's route");
        }
        return queries.answer(collection, RankedRound.decode(round)).encode();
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
