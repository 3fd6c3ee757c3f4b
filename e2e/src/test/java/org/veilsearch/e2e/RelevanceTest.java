package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.WithRig;

/** Free text puts first what people judged relevant. */
class RelevanceTest extends WithRig {
    @Test
    void freeTextRanksCranfieldAsWellAsLucene() throws IOException {
        Cranfield cranfield = Cranfield.read(Checkout.sharedData("cranfield"));
        assertThat(cranfield.abstracts()).hasSize(1400);
        assertThat(cranfield.questions()).hasSize(225);

        assertThat(cranfield.addAndScore(rig.create(Scheme.COMPACT))).isBetween(0.38, 1.0);
    }

    @Test
    @Tag("long")
    void aRankedInboxComesNear() throws IOException {
        Cranfield cranfield = Cranfield.read(Checkout.sharedData("cranfield"));
        double score = cranfield.addAndScore(rig.create(Scheme.RANKED));
        assertThat(score).isBetween(0.33, 1.0);
    }
}
