package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.RawHttp;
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

    @ParameterizedTest
    @EnumSource(names = {"PEKS", "RANKED"})
    void anInterruptedUpgradeGoesOnAndKeepsEverything(Scheme scheme) {
        DocumentCollection old = Inboxes.ofFirstFormat(
                rig, CollectionOptions.of(scheme).withKeywords(4).withShareable(scheme == Scheme.PEKS));
        Invitation invitation = Inboxes.firstInvitation(rig, old, "old");
        invitation.send(file("a", CROWDED));
        old.access().invite("new").sendAll(files(3, "oil"), AddOptions.defaults());
        old.remove(List.of(old.find("f1").id()));
        old.add(file("own", "earlier"));
        old.add(file("own", "coal"));
        Instant arrived = old.find("a").arrivedAt().orElseThrow();
        Veilsearch otherDevice = rig.client();
        assertThat(otherDevice.open(old.name()).search("oil").notes())
                .singleElement()
                .asString()
                .contains("veilsearch upgrade");

        rig.tap.rewrite("POST documents", answer -> null);
        assertThatThrownBy(() -> rig.client().upgrade(old.name(), ProgressListener.NONE))
                .isInstanceOf(ServiceException.class);
        rig.tap.reset();
        invitation.send(file("meanwhile", "wind"));
        assertThat(rig.client().upgrade(old.name(), ProgressListener.NONE).documents())
                .isEqualTo(5);

        DocumentCollection inbox = otherDevice.open(old.name());
        assertThat(inbox.access().needsUpgrade()).isFalse();
        assertThat(Rig.find(inbox, "rare")).containsExactly("a");
        assertThat(inbox.search("wind").notes()).isEmpty();
        assertThat(inbox.list().notes()).isEmpty();
        assertThat(inbox.list().hits().stream()
                        .map(Hit::document)
                        .map(each -> each.name() + " " + each.sentBy().orElseThrow() + " "
                                + each.invitation().orElse("-")))
                .containsExactlyInAnyOrder(
                        "a unproven old",
                        "meanwhile unproven old",
                        "f0 invitation new",
                        "f2 invitation new",
                        "own owner -");
        assertThat(inbox.find("a").arrivedAt()).hasValue(arrived);
        assertThat(inbox.versions()).hasSize(1);
        assertThat(inbox.addAll(List.of(file("own", "coal"))).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        assertThat(inbox.verify().problems()).isEmpty();
        assertThat(otherDevice.upgrade(old.name(), ProgressListener.NONE).documents())
                .isZero();
        assertThatThrownBy(() -> invitation.send(file("late", "gas"))).hasMessageContaining("ask its owner");
    }

    @Test
    void theGatewaysMainTokenUpgradesAnInboxOnce() {
        DocumentCollection old =
                Inboxes.ofFirstFormat(rig, CollectionOptions.of(Scheme.RANKED).withKeywords(4));
        old.add(file("a", CROWDED));
        rig.keyring.save(folder.resolve("keyring"), "correct horse".toCharArray());
        Shell owner = new Shell(folder, rig.address()).with("VEILSEARCH_GATEWAY_TOKEN", WithPage.TOKEN);

        try (Shell.Server gateway = owner.start("gateway", "--port", 0)) {
            for (int moved : List.of(1, 0)) {
                assertThat(new RawHttp(gateway.address(), WithPage.TOKEN)
                                .send("POST", "/api/collections/" + old.name() + "/upgrade", new byte[0])
                                .body())
                        .asString(UTF_8)
                        .isEqualTo("{\"documents\":" + moved + "}");
            }
        }
        assertThat(rig.client().open(old.name()).access().needsUpgrade()).isFalse();
    }
}
