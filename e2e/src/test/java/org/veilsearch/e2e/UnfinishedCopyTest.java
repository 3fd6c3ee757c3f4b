package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What an upgrade or a change of keys leaves behind when it does not end. */
class UnfinishedCopyTest extends WithRig {
    private final Keyring renewed = Keyring.generate();
    private DocumentCollection inbox;
    private String copy;

    @BeforeEach
    void fillAnOldInbox() {
        CollectionTable collections = rig.bean(CollectionTable.class);
        collections.all().forEach(each -> collections.drop(each, () -> {}));
        inbox = Inboxes.ofFirstFormat(rig, CollectionOptions.of(Scheme.RANKED).withKeywords(4));
        inbox.add(file("a", "gas"));
        copy = UnfinishedCopy.nameFor(new CollectionId(rig.api(inbox).details().id()));
    }

    @Test
    void aRefusalLeavesNoCopy() {
        rig.client().creators().give("shop", inbox.name());
        Veilsearch creator = Veilsearch.builder(
                        rig.tap.address(), rig.client().creators().issueToken("shop"))
                .masterKey(rig.keyring)
                .temporaryState()
                .build();
        rig.tap.reset();

        assertThatThrownBy(() -> creator.upgrade(inbox.name(), ProgressListener.NONE))
                .hasMessageContaining("use the admin token");

        assertThat(rig.tap.to("POST documents")).as("uploads to the copy").isNotEmpty();
        assertThat(rig.client().list()).extracting(CollectionInfo::name).containsExactly(inbox.name());
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
    }

    @Test
    void aCopyExplainsItselfTakesNoDocumentsAndCanBeDroppedWithoutItsKey() {
        Shell owner = owner();
        breakOff(() -> rig.client().changeMasterKey(inbox.name(), renewed, ProgressListener.NONE));

        assertThat(owner.succeed("ls").err()).contains("run that command again", "veilsearch drop " + copy);
        assertThatThrownBy(() -> rig.client().withMasterKey(renewed).open(copy))
                .hasMessageContaining("run that command again");
        owner.succeed("drop", copy, "--yes");

        assertThat(rig.client().list()).extracting(CollectionInfo::name).containsExactly(inbox.name());
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
    }

    @Test
    void aCopyGoesWithItsCollection() {
        breakOff(() -> rig.client().upgrade(inbox.name(), ProgressListener.NONE));

        inbox.drop();

        assertThat(rig.client().list()).isEmpty();
    }

    @Test
    void replacingTheKeyringDoesNotTakeAnUpgradesCopyForACollection() {
        breakOff(() -> rig.client().upgrade(inbox.name(), ProgressListener.NONE));

        owner().with("VEILSEARCH_NEW_PASSPHRASE", "battery staple").succeed("replace-keyring", "--yes");

        assertThat(rig.client().list()).extracting(CollectionInfo::name).containsExactly(inbox.name());
    }

    @Test
    void aDropThatIsOvertakenByTheEndOfTheMoveDeletesNothing() {
        CollectionTable collections = rig.bean(CollectionTable.class);
        breakOff(() -> rig.client().upgrade(inbox.name(), ProgressListener.NONE));
        StoredCollection lookedUp = collections.require(copy);
        rig.client().upgrade(inbox.name(), ProgressListener.NONE);

        assertThatThrownBy(() -> collections.drop(lookedUp, () -> {})).hasMessageContaining("There is no collection");

        assertThat(Rig.find(rig.client().open(inbox.name()), "gas")).containsExactly("a");
    }

    private void breakOff(Runnable move) {
        rig.tap.cutOff((route, body) -> route.equals("PUT /v1/moves/ID"));
        assertThatThrownBy(move::run).hasMessageContainingAll("run this again", copy);
        rig.tap.reset();
        assertThat(rig.client().list()).extracting(CollectionInfo::name).containsExactly(inbox.name(), copy);
    }

    private Shell owner() {
        rig.keyring.save(folder.resolve("keyring"), "correct horse".toCharArray());
        return new Shell(folder, rig.address());
    }
}
