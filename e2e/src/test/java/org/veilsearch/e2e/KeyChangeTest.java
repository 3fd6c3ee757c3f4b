package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.util.FileSystemUtils;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.FieldUse;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.WithRig;

/** Moving collections under a new master key loses nothing, and leaves the old key nothing. */
@Tag("long")
class KeyChangeTest extends WithRig {
    private final Keyring renewed = Keyring.generate();

    @ParameterizedTest
    @EnumSource
    void everythingMovesAndTheOldKeyOpensNothing(Scheme scheme) {
        CollectionOptions options = scheme.isInbox()
                ? Rig.defaults(scheme).withKeywords(8).withWatchWords(List.of("fraud"))
                : Rig.defaults(scheme);
        DocumentCollection old = rig.create(options);
        old.add(file("a", "first draft"));
        old.add(file("a", "gas"));
        String id = old.add(Document.named("note")
                .title("A title")
                .date(Instant.parse("2001-05-13T09:00:00Z"))
                .text("gas without an original")
                .withoutOriginal()
                .field("matter", "A-123")
                .field("row", "4711", FieldUse.STORED_ONLY)
                .field("hidden", "plum", FieldUse.SEARCHABLE_ONLY)
                .keyword("quince")
                .build());
        old.add(Document.named("large").original(new byte[1_500_000]).build());
        if (scheme.isInbox()) {
            old.access().invite("branch").send(file("sent", "gas"));
        } else {
            old.update(id, DocumentUpdate.none().withField("status", "closed"));
        }
        List<String> before = describe(old);
        String oldId = rig.api(old).details().id();

        Report moved = rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);

        DocumentCollection now = withNewKey().open(old.name());
        assertThat(moved.documents()).isEqualTo(scheme.isInbox() ? 4 : 3);
        assertThat(describe(now)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(Rig.find(now, "quince")).containsExactly("note");
        assertThat(now.verify().problems()).isEmpty();
        assertThat(now.addAll(List.of(file("a", "gas"))).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        if (scheme.isInbox()) {
            now.access().invite("").send(file("watched", "a b c d e f g h i j k l m n ".repeat(3) + "fraud"));
            assertThat(Rig.find(now, "fraud")).containsExactly("watched");
        } else {
            assertThat(Rig.find(now, "hidden:plum")).containsExactly("note");
        }
        assertThatThrownBy(() -> rig.client().open(old.name())).isInstanceOf(WrongKeyException.class);
        assertThat(rig.api(now).details().id()).isNotEqualTo(oldId);
        assertThat(rig.client().list()).noneMatch(each -> each.name().contains(oldId));
        assertThat(rig.client()
                        .changeMasterKey(old.name(), renewed, ProgressListener.NONE)
                        .documents())
                .isZero();
    }

    /** Each attempt gets three requests further than the one before, and hears nothing of its last. */
    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void anInterruptedMoveLosesNothingAndGoesOn(Scheme scheme) {
        DocumentCollection old = rig.createShareable(scheme);
        old.addAll(files(3, "gas"));
        old.add(file("f0", "changed gas"));
        List<String> before = describe(old);
        rig.tap.reset();

        int attempts = 0;
        for (boolean done = false; !done; attempts++) {
            rig.tap.cutOffAfter(3 * attempts);
            try {
                rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);
                done = true;
            } catch (ServiceException e) {
                assertThat(attempts).isLessThan(100);
            }
        }

        assertThat(attempts).isGreaterThan(6);
        assertThat(rig.tap.to("POST documents"))
                .as("uploads, of which two would do")
                .hasSizeLessThan(8);
        rig.tap.reset();
        DocumentCollection now = withNewKey().open(old.name());
        assertThat(describe(now)).containsExactlyInAnyOrderElementsOf(before);
        Keyring bob = Keyring.generate();
        ShareOptions gas = ShareOptions.defaults().withKeywords(scheme.isInbox() ? List.of("gas") : List.of());
        assertThat(Rig.find(rig.accept(now.access().share(Identity.of(bob), gas), bob), "gas"))
                .hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void whatIsWrittenDuringTheMoveIsMovedToo(Scheme scheme) {
        DocumentCollection old = rig.create(scheme);
        old.addAll(files(2, "gas"));
        rig.tap.beforeNext("PUT /v1/moves/ID", () -> {
            old.add(file("late", "gas"));
            old.remove(List.of(old.find("f0").id()));
        });

        rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);

        assertThat(Rig.find(withNewKey().open(old.name()), "gas")).containsExactlyInAnyOrder("f1", "late");
    }

    @Test
    void anAddThatWasUploadedBeforeTheMoveAndCommitsDuringItIsMovedToo() {
        DocumentCollection old = rig.create(Scheme.COMPACT);
        old.add(file("early", "gas"));
        CompletableFuture<Void> uploaded = new CompletableFuture<>();
        CompletableFuture<Void> copied = new CompletableFuture<>();
        rig.tap.beforeNext("PUT manifest", () -> {
            uploaded.complete(null);
            copied.join();
        });
        CompletableFuture<String> slow =
                CompletableFuture.supplyAsync(() -> old.add(file("slow", "gas")), task -> new Thread(task).start());
        uploaded.join();
        rig.tap.beforeNext("PUT /v1/moves/ID", () -> {
            copied.complete(null);
            slow.join();
        });

        rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);

        assertThat(Rig.find(withNewKey().open(old.name()), "gas")).containsExactlyInAnyOrder("early", "slow");
    }

    @Test
    void versionsThatAreErasedDuringTheMoveDoNotSurviveInTheCopy() {
        DocumentCollection old = rig.create(Scheme.COMPACT);
        old.add(file("a", "first"));
        old.add(file("a", "second"));
        old.purge();
        assertThat(old.versions()).hasSize(1);
        rig.tap.beforeNext("PUT /v1/moves/ID", old::purgeVersions);

        rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);

        assertThat(withNewKey().open(old.name()).versions()).isEmpty();
    }

    @Test
    void aDamagedDocumentStopsTheMoveAndADamagedCopyIsMadeAgain() throws IOException {
        DocumentCollection old = rig.create(Scheme.COMPACT);
        Path pack = Rig.ofKind("DREC", rig.blobsOf(() -> old.add(file("a", "gas"))));
        byte[] whole = Files.readAllBytes(pack);
        Damage.replace(pack, Damage.flipped(whole, whole.length - 1));
        assertThatThrownBy(() -> rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE))
                .hasMessageContaining("stays as it was");
        Damage.replace(pack, whole);

        Set<Path> before = rig.blobs();
        rig.tap.beforeNext(
                "PUT manifest",
                () -> assertDoesNotThrow(() -> {
                    Set<Path> added = rig.blobs();
                    added.removeAll(before);
                    Path copy = Rig.ofKind("DREC", added);
                    Damage.replace(copy, Damage.flipped(Files.readAllBytes(copy), (int) Files.size(copy) - 1));
                }));

        rig.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);
        assertThat(rig.tap.to("POST documents"))
                .as("the add, the damaged copy and the whole one")
                .hasSize(3);
        assertThat(Rig.original(withNewKey().open(old.name()), "a"))
                .asString(UTF_8)
                .isEqualTo("gas");
    }

    @Test
    void theCollectionsOfRelease1Move() throws IOException {
        Path fixtures = Path.of("src/test/resources/fixtures/1");
        FileSystemUtils.copyRecursively(fixtures.resolve("service"), folder.resolve("data"));
        try (Rig first = new Rig(folder)) {
            Keyring keyring = Keyring.open(fixtures.resolve("owner/keyring"), "correct horse".toCharArray());
            Veilsearch owner = first.builder(first.address()).masterKey(keyring).build();
            for (String name : List.of("compact", "hxt", "peks", "ranked")) {
                byte[] original = Rig.original(owner.open(name), "price.txt");

                assertThat(owner.changeMasterKey(name, renewed, ProgressListener.NONE)
                                .documents())
                        .isEqualTo(2);

                DocumentCollection now = first.builder(first.address())
                        .masterKey(renewed)
                        .build()
                        .open(name);
                assertThat(Rig.find(now, "gas")).containsExactlyInAnyOrder("price.txt", "turbine.txt");
                assertThat(Rig.original(now, "price.txt")).isEqualTo(original);
            }
        }
    }

    @Test
    void itWorksOnPostgresAndS3() {
        try (Rig shared = new Rig(folder, Storage.SHARED.settings())) {
            DocumentCollection old = shared.create(Scheme.PEKS);
            old.add(file("a", "first draft"));
            old.add(file("a", "gas"));
            old.access().invite("branch").send(file("sent", "gas"));
            List<String> before = describe(old);

            shared.client().changeMasterKey(old.name(), renewed, ProgressListener.NONE);

            assertThat(describe(shared.builder(shared.address())
                            .masterKey(renewed)
                            .build()
                            .open(old.name())))
                    .containsExactlyInAnyOrderElementsOf(before);
        }
    }

    @Test
    void theCommandReplacesTheKeyringAndWritesNoPlaintext() throws IOException {
        Shell user = new Shell(folder.resolve("home"), rig.tap.address())
                .with("VEILSEARCH_NEW_PASSPHRASE", "battery staple");
        user.succeed("keygen");
        for (String name : List.of("first", "second")) {
            user.succeed("create", name);
            user.succeed("add", name, write("a.txt", "gas from Zanzibar"));
        }
        assertThat(user.fail(1, "replace-keyring")).contains("--yes");
        rig.tap.beforeNext("PUT /v1/moves/ID", () -> rig.tap.cutOffAfter(1));
        Shell.Result interrupted = user.run("replace-keyring", "--yes");
        rig.tap.reset();
        assertThat(interrupted.status()).isOne();
        assertThat(user.succeed("search", "second", "gas").err()).contains("is unfinished");

        String code = user.succeed("replace-keyring", "--yes").out();

        assertThat(code).isEqualTo(interrupted.out());
        Shell recovered = new Shell(folder.resolve("other"), rig.tap.address());
        recovered.input = code;
        recovered.succeed("keygen", "--recover");
        for (Shell device : List.of(user.with("VEILSEARCH_PASSPHRASE", "battery staple"), recovered)) {
            assertThat(device.find("first", "zanzibar")).containsExactly("a.txt");
            assertThat(device.find("second", "zanzibar")).containsExactly("a.txt");
        }
        for (Path file : Rig.files(folder.resolve("home"))) {
            assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContainIgnoringCase("zanzibar");
        }
    }

    private Veilsearch withNewKey() {
        return rig.builder(rig.tap.address()).masterKey(renewed).build();
    }

    /** All that a user can see of each document and earlier version, but its id. */
    private static List<String> describe(DocumentCollection collection) {
        Stream<String> live = collection.list(Rig.ALL).hits().stream()
                .map(hit -> describe(collection, hit.document())
                        + collection.read(hit.document().id()).text());
        Stream<String> earlier = collection.versions().stream()
                .map(version -> describe(collection, version.document()) + version.replacedAt());
        List<String> all = Stream.concat(live, earlier).toList();
        assertThat(collection.versions()).isNotEmpty();
        return all;
    }

    private static String describe(DocumentCollection collection, DocumentInfo info) {
        ByteArrayOutputStream original = new ByteArrayOutputStream();
        collection.get(info.id(), original);
        return List.of(
                        info.name(),
                        info.title(),
                        info.date(),
                        info.size(),
                        info.version(),
                        info.fields(),
                        info.source(),
                        info.arrivedAt(),
                        info.invitation(),
                        Arrays.hashCode(original.toByteArray()))
                .toString();
    }
}
