package org.veilsearch.gateway.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.WithRig;
import org.veilsearch.web.internal.Refusal;

class OutcomesTest extends WithRig {

    @Test
    void anAddThatStopsAfterItsFirstCommitSaysHowMuchWasStored() {
        try (Veilsearch client = rig.builder(rig.tap.address()).temporaryState().build()) {
            DocumentCollection mail = client.create(rig.newName(), CollectionOptions.of(Scheme.COMPACT));
            Refusal refusal = catchThrowableOfType(
                    Refusal.class,
                    () -> new Outcomes().of(AddOptions.defaults(), listening -> {
                        mail.addAll(files(3, "gas"), listening);
                        rig.tap.cutOffAfter(0);
                        mail.addAll(files(5, "oil"), listening);
                    }));

            assertThat(refusal.code()).isEqualTo("service-failed");
            assertThat(refusal.getBody().getProperties()).containsEntry("stored", 3);
            assertThat(refusal.getBody().getDetail()).endsWith(". At least 3 documents were stored before that");
        }
    }
}
