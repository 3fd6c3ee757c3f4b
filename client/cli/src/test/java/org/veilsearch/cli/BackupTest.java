package org.veilsearch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.cli.testing.Shell;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Storage;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

class BackupTest {
    @TempDir
    Path folder;

    @Test
    void anEmbeddedStoreMovesToPostgresAndS3AndBack() {
        Map<String, String> shared = Storage.SHARED.settings();
        try (Rig first = new Rig(folder.resolve("first"));
                Rig second = new Rig(folder.resolve("second"), shared);
                Rig third = new Rig(folder.resolve("third"))) {
            List<DocumentCollection> collections = List.of(
                    first.createShareable(Scheme.COMPACT),
                    first.create(Rig.searchedOnTheService(Scheme.HXT)),
                    first.create(Scheme.PEKS),
                    first.create(Scheme.RANKED));
            for (DocumentCollection collection : collections) {
                collection.addAll(WithRig.files(4, "gas"));
                collection.remove(List.of(collection.find("f0").id()));
            }
            Keyring bob = Keyring.generate();
            Grant grant = collections
                    .get(0)
                    .access()
                    .share(Identity.of(bob), ShareOptions.defaults().withAddress(third.address()));
            Invitation sender = collections.get(2).access().invite("", third.address());

            for (List<Rig> move : List.of(List.of(first, second), List.of(second, third))) {
                Path backup = move.get(0).folder.resolve("backup");
                operator(move.get(0)).succeed("backup", backup);
                assertThat(operator(move.get(1))
                                .succeed("restore", backup, "--keep-access")
                                .out())
                        .contains("Restored 4 collections");
                move.get(1).reclaimEverything();
                for (DocumentCollection before : collections) {
                    DocumentCollection after =
                            first.builder(move.get(1).address()).build().open(before.name());
                    assertThat(Rig.find(after, "gas")).containsExactlyInAnyOrder("f1", "f2", "f3");
                    assertThat(after.verify().problems()).isEmpty();
                }
            }
            assertThat(first.accept(grant, bob).verify().documents()).isEqualTo(3);
            sender.send(WithRig.file("later", "gas"));
            assertThat(Rig.find(first.builder(third.address()).build().open(sender.inboxName()), "gas"))
                    .hasSize(4);
        }
    }

    @Test
    void aBackupIsOfOneMomentWhateverHappensWhileItRuns() throws IOException {
        try (Rig rig = new Rig(folder.resolve("rig"))) {
            Shell operator = operator(rig);
            Path backup = folder.resolve("backup");
            DocumentCollection cases = rig.create(Scheme.COMPACT);
            cases.addAll(WithRig.files(3, "gas"));
            rig.tap.beforeNext("GET /v1/blobs/ID", () -> {
                cases.remove(cases.list().hits().stream()
                        .map(hit -> hit.document().id())
                        .toList());
                cases.add(WithRig.file("later", "gas"));
                IntStream.range(0, 3).forEach(i -> rig.maintainAfter(Duration.ofHours(2)));
            });
            operator.succeed("backup", backup);
            Path older = Rig.files(backup).stream()
                    .filter(file -> file.toString().contains("catalog-"))
                    .findFirst()
                    .orElseThrow();
            operator.succeed("backup", backup);
            rig.tap.reset();
            operator.succeed("backup", backup);
            assertThat(rig.tap.to("GET /v1/blobs/ID")).isEmpty();

            assertThat(operator.fail(1, "restore", older)).contains("--replace");
            assertThat(operator.fail(1, "restore", older, "--replace")).contains("--yes");
            operator.succeed("restore", older, "--replace", "--yes");
            assertThatThrownBy(() -> cases.search("gas")).isInstanceOf(RollbackException.class);
            rig.reclaimEverything();
            assertThat(rig.client().open(cases.name()).verify())
                    .returns(3L, Report::documents)
                    .returns(List.of(), Report::problems);

            operator.succeed("backup", backup, "--keep", 1);
            assertThat(older).doesNotExist();
            assertThat(Rig.files(backup.resolve("blobs"))).hasSameSizeAs(rig.blobs());
        }
    }

    @Test
    void damageOnEitherSideIsReportedAndDestroysNothing() throws IOException {
        try (Rig rig = new Rig(folder.resolve("rig"))) {
            Shell operator = operator(rig);
            Path backup = folder.resolve("backup");
            DocumentCollection cases = rig.create(Scheme.COMPACT);
            Path pack = Rig.ofKind("DREC", rig.blobsOf(() -> cases.add(WithRig.file("a", "gas"))));
            operator.succeed("backup", backup);
            Damage.replace(pack, Damage.flipped(Files.readAllBytes(pack), 100));

            Shell.Result damaged = operator.run("backup", folder.resolve("other"));
            assertThat(damaged.status()).isEqualTo(1);
            assertThat(damaged.err()).contains("is damaged");
            assertThat(operator.fail(1, "restore", folder.resolve("other"), "--replace"))
                    .contains("nothing was done");
            operator.succeed("backup", backup, "--keep", 1);
            operator.succeed("restore", backup, "--replace", "--yes");
            assertThat(cases.verify().problems()).isEmpty();

            Path catalog = Rig.files(backup).stream()
                    .filter(file -> file.toString().contains("catalog-"))
                    .findFirst()
                    .orElseThrow();
            Files.write(catalog, Arrays.copyOf(Files.readAllBytes(catalog), (int) Files.size(catalog) - 1));
            assertThat(operator.fail(1, "restore", backup, "--replace", "--yes"))
                    .contains("not an intact catalog");
            assertThat(Rig.find(cases, "gas")).containsExactly("a");
        }
    }

    @Test
    void aRestoreThatIsRepeatedUndoesNothingThatCameAfterIt() {
        try (Rig rig = new Rig(folder.resolve("rig"))) {
            DocumentCollection inbox = rig.create(Scheme.PEKS);
            operator(rig).succeed("backup", folder.resolve("backup"));
            operator(rig).succeed("restore", folder.resolve("backup"), "--replace", "--yes");
            inbox.add(WithRig.file("later", "gas"));

            Tap.Exchange restore = rig.tap.to("PUT /v1/restore/catalog").get(0);
            assertThat(new RawHttp(rig.address(), Rig.ADMIN_TOKEN)
                            .send("PUT", restore.head().split(" ", 2)[0], restore.body())
                            .statusCode())
                    .isEqualTo(204);
            assertThat(Rig.find(inbox, "gas")).containsExactly("later");
        }
    }

    private Shell operator(Rig rig) {
        return new Shell(folder.resolve("no keyring"), rig.tap.address());
    }
}
