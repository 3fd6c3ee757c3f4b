package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Inboxes of the first format keep working, and move to the second. */
class InboxUpgradeTest extends WithRig {
    private static final String CROWDED = "one one two two six six ten ten rare gas";

    @Test
    void anOldInboxAnswersRightlyWithinItsKeywordsAndTakesBothKindsOfInvitation() {
        DocumentCollection inbox = Inboxes.ofFirstFormat(
                rig, CollectionOptions.of(Scheme.PEKS).withKeywords(4).withShareable(true));
        Inboxes.firstInvitation(rig, inbox, "old").send(file("a", CROWDED));
        inbox.access().invite("new").send(file("b", "one two"));
        Keyring bob = Keyring.generate();
        DocumentCollection shared = rig.accept(
                inbox.access().share(Identity.of(bob), ShareOptions.defaults().withKeywords(List.of("one"))), bob);
        assertThat(inbox.access().rotate().documents()).isEqualTo(2);

        for (DocumentCollection reader : List.of(inbox, shared)) {
            assertThat(Rig.find(reader, "one")).containsExactlyInAnyOrder("a", "b");
            assertThat(Rig.find(reader, "one -rare")).containsExactly("b");
            assertThat(Rig.find(reader, "\"two six\"")).containsExactly("a");
            assertThat(reader.search("one").notes()).singleElement().asString().contains("veilsearch upgrade");
        }
        assertThat(Rig.find(inbox, "rare")).isEmpty();
        assertThat(inbox.find("a").sentBy()).hasValue(SentBy.UNPROVEN);
        assertThat(inbox.find("b").sentBy()).hasValue(SentBy.INVITATION);
        assertThatThrownBy(() -> inbox.access().addKeywords(inbox.find("a").id(), List.of("x")))
                .hasMessageContaining("veilsearch upgrade");
    }
}
