package org.veilsearch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Checkout;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** A restore takes the service back in time, and must undo no one's loss of access. */
class RestoreTest {
    private static final String NAME = "cases";
    private static final CollectionOptions SHAREABLE =
            CollectionOptions.of(Scheme.COMPACT).withShareable(true);

    private static Rig rig;

    @TempDir
    Path folder;

    private final Keyring bob = Keyring.generate();
    private final Keyring eve = Keyring.generate();

    @BeforeAll
    static void start(@TempDir Path folder) {
        rig = new Rig(folder);
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @BeforeEach
    void dropEverything() {
        Veilsearch admin = rig.client();
        admin.list().forEach(each -> admin.open(each.name()).drop());
        rig.tap.reset();
    }

    @Test
    void whatWasEndedStaysEndedOnTheSameServiceAndAllElseWorksOn() {
        DocumentCollection owned = device(false).create(NAME, SHAREABLE);
        owned.add(WithRig.file("old", "gas"));
        Grant bobs = share(owned, bob);
        Grant eves = share(owned, eve);
        SecretBytes kept = owned.access().issueToken(TokenRole.READER, "kept");
        SecretBytes withdrawn = owned.access().issueToken(TokenRole.OWNER, "withdrawn");
        operator().succeed("backup", backup());
        owned.access().revoke(Identity.of(eve).fingerprint());
        withdraw(owned, "withdrawn");

        assertThat(operator().succeed("restore", backup(), "--replace", "--yes").err())
                .doesNotContain("suspended");

        assertThatThrownBy(() -> rig.accept(eves, eve)).hasMessageContaining("was revoked");
        assertThatThrownBy(() -> rig.client(withdrawn).ping()).hasMessageContaining("does not accept the token");
        rig.client(kept).ping();
        // This device has never heard of the revocation.
        rig.client().open(NAME).add(WithRig.file("new", "gas"));
        assertNothingWasWrittenInTheFirstEpochSinceTheRestore();
        assertThat(Rig.find(rig.accept(bobs, bob), "gas")).containsExactlyInAnyOrder("old", "new");
    }

    @Test
    void onAnEmptyServiceNobodyGetsInUntilTheOwnerResumesThoseThatAreNotEnded() throws IOException {
        Shell owner = new Shell(folder.resolve("state"), rig.tap.address());
        rig.keyring.save(folder.resolve("state/keyring"), "correct horse".toCharArray());
        DocumentCollection owned =
                device(false).create(NAME, CollectionOptions.of(Scheme.PEKS).withShareable(true));
        Grant bobs = share(owned, bob);
        Grant eves = share(owned, eve);
        Invitation kept = owned.access().invite("kept");
        Invitation cancelled = owned.access().invite("cancelled");
        operator().succeed("backup", backup());
        owned.access().revoke(Identity.of(eve).fingerprint());
        withdraw(owned, "cancelled");
        rig.whileStopped(() -> FileSystemUtils.deleteRecursively(rig.data));

        assertThat(operator().succeed("restore", backup()).err()).contains("token cases --resume");

        assertThatThrownBy(() -> rig.accept(eves, eve)).hasMessageContaining("wait for its owner");
        assertThatThrownBy(() -> cancelled.send(WithRig.file("a", "gas"))).hasMessageContaining("wait for its owner");
        assertThat(owner.succeed("token", NAME, "--resume", "--accept-rollback", "--yes")
                        .out())
                .contains("Resumed 2 tokens");
        assertThatThrownBy(() -> rig.accept(eves, eve)).hasMessageContaining("was revoked");
        assertThatThrownBy(() -> cancelled.send(WithRig.file("a", "gas"))).hasMessageContaining("was cancelled");
        kept.send(WithRig.file("new", "gas"));
        assertNothingWasWrittenInTheFirstEpochSinceTheRestore();
        assertThat(Rig.find(rig.accept(bobs, bob), "gas")).containsExactly("new");
    }

    @Test
    void aSenderStoresNothingUnderKeysThatARevokedRecipientKnows() {
        DocumentCollection inbox =
                device(false).create(NAME, CollectionOptions.of(Scheme.PEKS).withShareable(true));
        share(inbox, eve);
        Invitation sender = inbox.access().invite("");
        operator().succeed("backup", backup());
        inbox.access().revoke(Identity.of(eve).fingerprint());
        operator().succeed("restore", backup(), "--replace", "--yes");

        assertThatThrownBy(() -> sender.send(WithRig.file("a", "gas"))).hasMessageContaining("veilsearch rotate cases");

        device(true).open(NAME).access().rotate();
        sender.send(WithRig.file("a", "gas"));
    }

    /** The service knows nothing of such a restore, so all depends on the client. */
    @Test
    void afterTheServicesFilesArePutBackTheOwnerEndsAgainAndRotatesBeforeItWrites() throws IOException {
        DocumentCollection owned = device(false).create(NAME, SHAREABLE);
        Grant bobs = share(owned, bob);
        Grant eves = share(owned, eve);
        SecretBytes withdrawn = owned.access().issueToken(TokenRole.READER, "withdrawn");
        copyFiles();
        owned.access().revoke(Identity.of(eve).fingerprint());
        withdraw(owned, "withdrawn");
        putFilesBack();

        assertThatThrownBy(() -> device(false).open(NAME)).isInstanceOf(RollbackException.class);
        assertThatThrownBy(() -> rig.client(withdrawn).ping()).hasMessageContaining("does not accept the token");
        device(true).open(NAME).list();
        device(false).open(NAME).add(WithRig.file("new", "gas"));

        assertNothingWasWrittenInTheFirstEpochSinceTheRestore();
        assertThatThrownBy(() -> rig.accept(eves, eve)).hasMessageContaining("was revoked");
        assertThat(Rig.find(rig.accept(bobs, bob), "gas")).containsExactly("new");
    }

    @Test
    void aClientThatCannotKnowWhoWasRevokedEndsEveryGrant() throws IOException {
        DocumentCollection owned = device(false).create(NAME, SHAREABLE);
        Grant eves = share(owned, eve);
        copyFiles();
        owned.access().revoke(Identity.of(eve).fingerprint());
        putFilesBack();
        // Release 1 kept only the marks.
        for (Path file : Rig.files(folder.resolve("state/marks"))) {
            if (file.toString().endsWith(".access")) {
                Files.delete(file);
            }
        }

        device(true).open(NAME).add(WithRig.file("new", "gas"));

        assertNothingWasWrittenInTheFirstEpochSinceTheRestore();
        assertThatThrownBy(() -> rig.accept(eves, eve)).hasMessageContaining("was revoked");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDroppedCollectionDoesNotPassForTheOneThatTookItsName(boolean byFiles) throws IOException {
        DocumentCollection shared = device(false).create(NAME, SHAREABLE);
        Grant eves = share(shared, eve);
        operator().succeed("backup", backup());
        if (byFiles) {
            copyFiles();
        }
        shared.drop();
        device(false).openOrCreate(NAME, CollectionOptions.of(Scheme.COMPACT));
        Veilsearch otherDevice = rig.client();
        otherDevice.open(NAME);

        if (byFiles) {
            putFilesBack();
        } else {
            operator().succeed("restore", backup(), "--replace", "--yes");
        }

        assertThatThrownBy(() -> device(false).open(NAME)).hasMessageContaining("was dropped, and has come back");
        assertThatThrownBy(() -> otherDevice.open(NAME)).hasMessageContaining("another collection");
        device(true).open(NAME).add(WithRig.file("private", "gas"));
        assertThatThrownBy(() -> rig.accept(eves, eve)).hasMessageContaining("was revoked");
        assertThat(Rig.find(device(false).open(NAME), "gas")).containsExactly("private");
    }

    @Test
    void openOrCreateDoesNotReplaceACollectionThatHasVanished() {
        device(false).openOrCreate(NAME, SHAREABLE);
        rig.client().open(NAME).drop();

        assertThatThrownBy(() -> device(false).openOrCreate(NAME, SHAREABLE))
                .isInstanceOf(RollbackException.class)
                .hasMessageContaining("no longer has");
        assertThat(rig.client().list()).isEmpty();

        device(false).create(NAME, SHAREABLE);
        device(false).openOrCreate(NAME, SHAREABLE).add(WithRig.file("a", "gas"));
    }

    @Test
    void aClientThatNamesNoStateFolderStillRemembersAcrossRestarts() {
        Supplier<Veilsearch> restarted = () -> Veilsearch.builder(rig.address(), Rig.ADMIN_TOKEN)
                .masterKey(rig.keyring)
                .build();
        DocumentCollection owned = restarted.get().create(NAME, SHAREABLE);
        owned.add(WithRig.file("a", "gas"));
        List<Veilsearch.Builder> recipients = Stream.of(bob, eve)
                .map(each -> Veilsearch.builder(share(owned, each)).masterKey(each))
                .toList();
        operator().succeed("backup", backup());
        owned.add(WithRig.file("b", "gas"));
        recipients.forEach(
                each -> assertThat(Rig.find(each.build().open(NAME), "gas")).hasSize(2));

        operator().succeed("restore", backup(), "--replace", "--yes");

        assertThatThrownBy(() -> restarted.get().open(NAME).list()).isInstanceOf(RollbackException.class);
        recipients.forEach(
                each -> assertThatThrownBy(() -> each.build().open(NAME).list()).isInstanceOf(RollbackException.class));
        assertThat(rig.folder.resolve("home/marks")).isNotEmptyDirectory();
    }

    @Test
    void aFolderOfBackupsTakesNoOtherStoreAndPrunesOnlyItsOwn() throws IOException {
        device(false).create(NAME, SHAREABLE).add(WithRig.file("a", "gas"));
        operator().succeed("backup", backup());
        Set<Path> real = Rig.files(backup());
        rig.whileStopped(() -> FileSystemUtils.deleteRecursively(rig.data));

        assertThat(operator().fail(1, "backup", backup(), "--keep", 1)).contains("another store");
        rig.client().create(NAME, SHAREABLE);
        assertThat(operator().fail(1, "backup", backup())).contains("another store");
        assertThat(Rig.files(backup())).isEqualTo(real);

        operator().succeed("restore", backup(), "--replace", "--yes");
        operator().succeed("backup", backup(), "--keep", 1);
        operator().succeed("backup", backup(), "--keep", 1);
        assertThat(Rig.files(backup()))
                .containsAll(real)
                .filteredOn(file -> file.toString().contains("catalog-"))
                .hasSize(2);
    }

    @Test
    void aFolderFromBeforeStoresHadIdsKnowsItsStoreByItsCollections() throws IOException {
        Path release1 = Checkout.ROOT.resolve("e2e/src/test/resources/fixtures/1");
        FileSystemUtils.copyRecursively(release1.resolve("backup"), backup());
        Set<Path> catalogs = Rig.files(backup());

        assertThat(operator().fail(1, "backup", backup(), "--keep", 1)).contains("another store");
        assertThat(catalogs).allMatch(Files::exists);

        FileSystemUtils.copyRecursively(release1.resolve("service"), folder.resolve("upgraded/data"));
        try (Rig upgraded = new Rig(folder.resolve("upgraded"))) {
            new Shell(folder.resolve("operator"), upgraded.address()).succeed("backup", backup(), "--keep", 1);
        }
        assertThat(catalogs)
                .filteredOn(file -> file.toString().contains("catalog-"))
                .isNotEmpty()
                .noneMatch(Files::exists);
    }

    /** Forgets what the tap has seen, as a restore by the operator does. */
    private void putFilesBack() throws IOException {
        rig.putFilesBack(folder.resolve("copy"));
        rig.tap.reset();
    }

    private void copyFiles() throws IOException {
        rig.copyFilesTo(folder.resolve("copy"));
    }

    private static void assertNothingWasWrittenInTheFirstEpochSinceTheRestore() {
        assertThat(rig.tap.to("POST documents"))
                .isNotEmpty()
                .noneMatch(upload -> upload.head().contains("epoch=1"));
    }

    /** The owner's device, after a restart. */
    private Veilsearch device(boolean acceptRollback) {
        return rig.builder(rig.tap.address())
                .stateFolder(folder.resolve("state"))
                .acceptRollback(acceptRollback)
                .build();
    }

    private Shell operator() {
        rig.tap.reset();
        return new Shell(folder.resolve("operator"), rig.address());
    }

    private Path backup() {
        return folder.resolve("backup");
    }

    private static Grant share(DocumentCollection collection, Keyring with) {
        List<String> keywords = collection.scheme().isInbox() ? List.of("gas") : List.of();
        return collection
                .access()
                .share(Identity.of(with), ShareOptions.defaults().withKeywords(keywords));
    }

    private static void withdraw(DocumentCollection collection, String label) {
        collection.access().tokens().stream()
                .filter(token -> token.label().equals(label))
                .forEach(token -> collection.access().withdrawToken(token.id()));
    }
}
