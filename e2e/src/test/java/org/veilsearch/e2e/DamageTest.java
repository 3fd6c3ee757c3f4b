package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Stored objects that are altered, cut short or lost. */
class DamageTest extends WithRig {
    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT", "PEKS"})
    void anyDamageIsFoundByVerifyAndNeverShortensAResult(Scheme scheme) throws IOException {
        DocumentCollection written = rig.create(Rig.hxtOnTheServiceElseDefaults(scheme));
        Set<Path> blobs = rig.blobsOf(() -> written.addAll(files(3, "gas price")));
        assertThat(blobs).hasSize(scheme == Scheme.HXT ? 5 : scheme == Scheme.COMPACT ? 3 : 2);
        int failedSearches = 0;
        for (Path blob : blobs) {
            byte[] whole = Files.readAllBytes(blob);
            List<byte[]> damaged =
                    new ArrayList<>(Arrays.asList(null, new byte[0], Arrays.copyOf(whole, whole.length - 1)));
            IntStream.of(0, 4, 30, 1500, whole.length / 2, whole.length - 1)
                    .forEach(at -> damaged.add(Damage.flipped(whole, at)));
            for (byte[] bytes : damaged) {
                Damage.replace(blob, bytes);
                DocumentCollection collection = rig.client().open(written.name());
                assertThat(collection.verify().problems()).isNotEmpty();
                try {
                    assertThat(Rig.names(collection.search("gas price"))).hasSize(3);
                    for (int i = 0; i < 3; i++) {
                        assertThat(Rig.original(collection, "f" + i))
                                .asString(UTF_8)
                                .isEqualTo("gas price w" + i);
                    }
                } catch (DamagedDataException e) {
                    assertThat(e.getMessage()).hasLineCount(1).contains("; ");
                    failedSearches++;
                }
            }
            Damage.replace(blob, whole);
        }
        assertThat(failedSearches).isGreaterThanOrEqualTo(18);
        assertThat(written.verify().problems()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void reindexRebuildsAllButTheDocumentsAndRevivesNothing(Scheme scheme) throws IOException {
        DocumentCollection written = rig.create(Rig.hxtOnTheServiceElseDefaults(scheme));
        Set<Path> first = rig.blobsOf(() -> written.addAll(files(5, "gas")));
        written.add(file("other", "gas"));
        written.remove(List.of(written.find("f1").id()));
        for (Path blob : first) {
            if (!Files.readString(blob, StandardCharsets.ISO_8859_1).startsWith("DREC")) {
                Files.delete(blob);
            }
        }
        DocumentCollection collection = rig.client().open(written.name());
        assertThatThrownBy(() -> collection.search("gas"))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("reindex");

        Report report = collection.reindex();
        assertThat(report.problems()).isEmpty();
        assertThat(report.documents()).isEqualTo(5);
        assertThat(Rig.find(collection, "gas")).containsExactlyInAnyOrder("f0", "f2", "f3", "f4", "other");
        assertThat(collection.addAll(List.of(file("f0", "gas w0"))).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        assertThat(collection.verify().problems()).isEmpty();
    }

    @Test
    void aDocumentWithDamagedTextKeepsItsOriginalThroughReindexAndExport() throws IOException {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        for (Path blob : rig.blobsOf(() -> collection.addAll(files(2, "gas")))) {
            String bytes = Files.readString(blob, StandardCharsets.ISO_8859_1);
            if (bytes.startsWith("DREC")) {
                Damage.replace(blob, Damage.flipped(Files.readAllBytes(blob), bytes.indexOf("DTXT") + 50));
            }
        }
        assertThat(collection.reindex().problems()).hasSize(1);
        assertThat(Rig.find(collection, "gas")).containsExactly("f1");
        assertThat(collection.search("f0").hits())
                .singleElement()
                .matches(hit -> hit.snippet().isEmpty());
        assertThat(collection.search("f0").unindexed()).isOne();
        assertThat(collection.export(folder).documents()).isEqualTo(2);
        assertThat(folder.resolve("f0")).hasContent("gas w0");
        assertThat(collection.addAll(files(2, "gas")).count(AddOutcome.Status.REPLACED))
                .isOne();
        assertThat(collection.verify().problems()).singleElement().asString().startsWith("Earlier version");
        collection.purgeVersions();
        assertThat(collection.verify().problems()).isEmpty();
    }

    @Test
    void repackingLeavesADamagedDocumentWhereABackupCanTellItFromAnIntactOne() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        Path pack = Rig.ofKind("DREC", rig.blobsOf(() -> inbox.add(file("hurt", "gas"))));
        String hurt = inbox.find("hurt").id();
        files(16, "gas").forEach(inbox::add);
        Damage.replace(pack, Damage.flipped(Files.readAllBytes(pack), (int) Files.size(pack) - 1));

        assertThatThrownBy(inbox::purge)
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining(hurt);
        rig.reclaimEverything();
        assertThat(pack).exists();

        inbox.remove(List.of(hurt));
        inbox.purge();
        rig.reclaimEverything();
        assertThat(pack).doesNotExist();
        assertThat(inbox.verify()).returns(16L, Report::documents).returns(List.of(), Report::problems);
    }

    @Test
    void reindexReplacesADamagedManifest() {
        DocumentCollection written = rig.create(Scheme.COMPACT);
        written.addAll(files(3, "gas"));
        written.remove(List.of(written.find("f1").id()));
        Messages.ObjectIds none = new Messages.ObjectIds(List.of(), List.of());
        rig.api(written)
                .commit(new Messages.Commit(
                        Ids.random(), Ids.random(), 2, 1, new byte[99], none, none, Messages.Succession.NONE));
        assertThatThrownBy(() -> written.search("gas"))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("reindex");
        assertThat(rig.client().open(written.name()).reindex().documents()).isEqualTo(2);
        assertThat(Rig.find(written, "gas")).containsExactlyInAnyOrder("f0", "f2");
    }

    @Test
    void aDamagedCacheIsFetchedAgainAndADamagedMarkIsAnError() throws IOException {
        Veilsearch.Builder device = rig.builder(rig.address()).stateFolder(folder);
        String name = rig.newName();
        device.build().create(name, Rig.defaults(Scheme.COMPACT)).add(file("a", "gas"));
        assertThat(Rig.files(folder.resolve("cache"))).isNotEmpty();
        for (Path file : Rig.files(folder.resolve("cache"))) {
            Files.write(file, new byte[9]);
        }
        assertThat(Rig.find(device.build().open(name), "gas")).containsExactly("a");
        for (Path file : Rig.files(folder.resolve("marks"))) {
            Files.write(file, new byte[9]);
        }
        assertThatThrownBy(() -> device.build().open(name)).hasMessageContaining("--accept-rollback");
        assertThat(Rig.find(device.acceptRollback(true).build().open(name), "gas"))
                .containsExactly("a");
        assertThat(Rig.find(device.acceptRollback(false).build().open(name), "gas"))
                .containsExactly("a");
    }
}
