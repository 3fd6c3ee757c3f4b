package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.Veilsearch;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

/** Collections of format 1, for their owners and their recipients. */
class MigrationTest extends WithRig {
    @Test
    void aReaderRebuildsOnceResumesAfterABreakAndWritesNothing() {
        DocumentCollection owned = old(rig.createShareable(Scheme.COMPACT));
        Keyring bob = Keyring.generate();
        Grant grant =
                owned.access().share(Identity.of(bob), ShareOptions.defaults().withAddress(rig.tap.address()));
        FirstFormatWriter.rewrite(rig, owned, 4);
        List<Long> totals = new ArrayList<>();
        Veilsearch.Builder device = Veilsearch.builder(grant)
                .masterKey(bob)
                .stateFolder(folder)
                .indexListener((collection, step, done, total) -> {
                    totals.add(total);
                    if (step == IndexListener.Step.REBUILD && done == 6 && total == 12) {
                        throw new IllegalStateException("interrupted");
                    }
                });
        rig.tap.reset();
        assertThatThrownBy(() -> device.build().open(owned.name()).search("gas"))
                .hasMessage("interrupted");
        assertThat(device.build().open(owned.name()).search(Query.any("prices")).total())
                .isEqualTo(12);
        assertThat(totals).endsWith(8L);
        assertThat(rig.tap.exchanges).noneMatch(each -> each.route().startsWith("PUT"));

        DocumentCollection warm = device.build().open(owned.name());
        rig.tap.reset();
        assertThat(warm.read(warm.search("w7").hits().get(0).document().id()).text())
                .isEqualTo("gas price w7");
        assertThat(rig.tap.exchanges).extracting(Tap.Exchange::route).containsOnly("GET manifest");
    }

    @Test
    void aWriterCommitsOneSegmentAtATimeAndAnyWriteGoesOn() {
        DocumentCollection collection = old(rig.create(Scheme.COMPACT));
        AtomicInteger commits = new AtomicInteger();
        rig.tap.rewrite("PUT manifest", answer -> {
            if (commits.incrementAndGet() == 2) {
                rig.tap.cutOffAfter(0);
            }
            return answer;
        });
        assertThat(collection.addAll(List.of(file("new", "gas"))).warnings()).hasSize(1);
        assertThat(readsOfANewDevice(collection, 13))
                .as("one of three segments is migrated, and each other has its fields and its texts read")
                .isEqualTo(2 * 2);
        assertThat(collection.addAll(List.of(file("newer", "gas"))).warnings()).isEmpty();
        rig.reclaimEverything();
        assertThat(readsOfANewDevice(collection, 14)).isZero();
        assertThat(collection.verify()).returns(14L, Report::documents).returns(List.of(), Report::problems);
        assertThat(collection.addAll(files(12, "gas price")).count(AddOutcome.Status.UNCHANGED))
                .isEqualTo(12);
    }

    @Test
    void aDamagedTextStopsTheMigrationUntilAReindexNotesIt() throws IOException {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        Path pack = Rig.ofKind("DREC", rig.blobsOf(() -> collection.addAll(files(2, "gas"))));
        FirstFormatWriter.rewrite(rig, collection, 4);
        Damage.replace(
                pack,
                Damage.flipped(
                        Files.readAllBytes(pack),
                        Files.readString(pack, ISO_8859_1).indexOf("DTXT") + 50));
        assertThatThrownBy(() -> collection.search("gas"))
                .isInstanceOf(DamagedDataException.class)
                .hasMessageContaining("reindex");
        assertThat(collection.reindex().problems()).hasSize(1);
        assertThat(collection.search("gas")).returns(1L, SearchResult::total).returns(1L, SearchResult::unindexed);
    }

    private static DocumentCollection old(DocumentCollection collection) {
        collection.addAll(files(12, "gas price"));
        FirstFormatWriter.rewrite(rig, collection, 4);
        return collection;
    }

    private static int readsOfANewDevice(DocumentCollection collection, int hits) {
        rig.tap.reset();
        assertThat(Rig.find(rig.client().open(collection.name()), "gas")).hasSize(hits);
        return rig.tap.to("POST documents/read").size();
    }
}
