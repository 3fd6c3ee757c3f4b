package org.veilsearch.service.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.WithRig;

/** A listing that looked through the collection for each document's revision would take minutes on 10,000. */
class ListingPlanTest extends WithRig {
    @ParameterizedTest
    @ValueSource(strings = {DocumentTable.CURRENT, DocumentTable.KEPT})
    void revisionsAreFoundByTheirIndex(String condition) {
        assertThat(rig.bean(Catalog.class)
                        .query(
                                "EXPLAIN QUERY PLAN " + DocumentTable.listing(condition),
                                (row, n) -> row.getString("detail"),
                                "c",
                                0,
                                10))
                .anyMatch(step -> step.contains("document_revises") && step.contains("revises=?"));
    }
}
