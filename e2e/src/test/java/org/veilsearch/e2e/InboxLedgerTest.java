package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.LedgerMessages;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.sdk.internal.http.LedgerApi;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** An inbox's documents that a client has seen neither vanish nor return unnoticed. */
class InboxLedgerTest extends WithRig {
    @ParameterizedTest
    @EnumSource(names = {"PEKS", "RANKED"})
    void documentsThatARestoreLostAreNoticedByEveryCall(Scheme scheme) {
        DocumentCollection inbox = device(false).create(rig.newName(), Rig.defaults(scheme));
        backUp();
        inbox.addAll(files(2, "gas"));
        restore();

        DocumentCollection restarted = device(false).open(inbox.name());
        for (Runnable call : List.<Runnable>of(
                restarted::verify,
                restarted::list,
                () -> restarted.search("gas"),
                () -> restarted.add(file("a", "gas")))) {
            assertThatThrownBy(call::run).isInstanceOf(RollbackException.class).hasMessageContaining("has lost 2 of");
        }
        assertThat(device(true).open(inbox.name()).verify().documents()).isZero();
        restarted.add(file("a", "gas"));
        assertThat(Rig.find(restarted, "gas")).containsExactly("a");
    }

    @Test
    void aRemovedDocumentThatReturnsIsNoticed() {
        DocumentCollection inbox = device(false).create(rig.newName(), Rig.defaults(Scheme.PEKS));
        String id = inbox.add(file("a", "gas"));
        backUp();
        inbox.remove(List.of(id));
        restore();

        assertThatThrownBy(() -> inbox.search("gas"))
                .isInstanceOf(RollbackException.class)
                .hasMessageContaining("has 1 that were removed");
    }

    @Test
    void whatASearchHasSeenIsMissedEvenIfLaterArrivalsTakeItsPlace() throws IOException {
        DocumentCollection inbox = device(false).create(rig.newName(), Rig.defaults(Scheme.PEKS));
        Invitation sender = inbox.access().invite("");
        sender.send(file("a", "gas"));
        rig.copyFilesTo(folder.resolve("copy"));
        sender.send(file("b", "gas"));
        assertThat(Rig.find(inbox, "gas")).hasSize(2);
        rig.putFilesBack(folder.resolve("copy"));
        sender.sendAll(files(3, "gas"), AddOptions.defaults());

        assertThatThrownBy(() -> inbox.search("gas"))
                .isInstanceOf(RollbackException.class)
                .hasMessageContaining("has lost 1 of");
    }

    @Test
    void anotherDevicesRemovalsAreNoLossButTheServicesOwnAre() {
        DocumentCollection inbox =
                device(false).create(rig.newName(), Rig.defaults(Scheme.PEKS).withShareable(true));
        inbox.addAll(files(3, "gas"));
        Keyring bob = Keyring.generate();
        DocumentCollection bobs = rig.accept(
                inbox.access().share(Identity.of(bob), ShareOptions.defaults().withKeywords(List.of("gas"))), bob);
        assertThat(bobs.list().total()).isEqualTo(3);
        DocumentCollection otherDevice = rig.client().open(inbox.name());
        otherDevice.remove(List.of(otherDevice.find("f0").id()));
        otherDevice.add(file("f1", "gas, changed"));
        rig.reclaimEverything();
        assertThat(Rig.find(inbox, "gas")).containsExactlyInAnyOrder("f1", "f2");
        assertThat(bobs.list().total()).isEqualTo(2);

        String hidden = inbox.find("f2").id();
        new LedgerApi(rig.api(inbox)).putReceipts(Map.of(hidden, new byte[LedgerMessages.Receipts.PROOF_BYTES]));
        rig.api(inbox).removeDocuments(List.of(new DocumentId(hidden)));

        assertThatThrownBy(inbox::verify).isInstanceOf(RollbackException.class).hasMessageContaining("has lost 1 of");
    }

    private Veilsearch device(boolean acceptRollback) {
        return rig.builder(rig.tap.address())
                .stateFolder(folder.resolve("state"))
                .acceptRollback(acceptRollback)
                .build();
    }

    private void backUp() {
        new Shell(folder, rig.address()).succeed("backup", folder.resolve("backup"));
    }

    private void restore() {
        new Shell(folder, rig.address()).succeed("restore", folder.resolve("backup"), "--replace", "--yes");
    }
}
