package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.CollectionInfo;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.FieldUse;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.StaleVersionException;
import org.veilsearch.sdk.StoredDocument;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Changing a document's record: what stays, what is sent, who wins a race, and who can read or forge it. */
class UpdatesTest extends WithRig {
    private static final DocumentUpdate CLOSE = DocumentUpdate.none().withField("status", "closed");

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void anUpdateKeepsAllThatItDoesNotName(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        Document added = Document.named("a.pdf")
                .text("natural gas")
                .original(new byte[] {1, 2})
                .source("cases/1")
                .keyword("urgent")
                .field("status", "open")
                .field("draft", "yes")
                .field("tenant", "acme", FieldUse.SEARCHABLE_ONLY)
                .build();
        String id = cases.add(added);
        DocumentUpdate update = CLOSE.withoutField("draft")
                .withTitle("Supply")
                .withDate(Instant.EPOCH)
                .withField("tenant", "globex");
        assertThat(cases.update(id, update.withExpectedVersion(1)).version()).isEqualTo(2);
        assertThat(cases.update(id, update).version()).as("a repeat").isEqualTo(2);
        assertThatThrownBy(() ->
                        cases.update(id, DocumentUpdate.none().withTitle("Late").withExpectedVersion(1)))
                .isInstanceOfSatisfying(
                        StaleVersionException.class,
                        e -> assertThat(e.currentVersion()).isEqualTo(2));
        assertThat(cases.addAll(List.of(added)).count(AddOutcome.Status.UNCHANGED))
                .isOne();

        for (Runnable upkeep : List.<Runnable>of(() -> {}, cases::purge, cases::reindex, rig::reclaimEverything)) {
            upkeep.run();
            DocumentCollection device = rig.client().open(cases.name());
            DocumentInfo found = device.findBySource("cases/1").orElseThrow();
            assertThat(List.of(
                            found.id(), found.version(), found.title(), found.date(), found.fields(), found.source()))
                    .containsExactly(
                            id,
                            2L,
                            "Supply",
                            Instant.EPOCH,
                            Map.of("status", List.of("closed")),
                            Optional.of("cases/1"));
            assertThat(Rig.find(
                            device,
                            "\"natural gas\" urgent supply status:closed tenant:globex -status:open before:1971"))
                    .containsExactly("a.pdf");
            assertThat(Rig.original(device, id)).containsExactly(1, 2);
            assertThat(device.read(id).text()).isEqualTo("natural gas");
            assertThat(device.verify().problems()).isEmpty();
        }
        assertThat(rig.client().list())
                .filteredOn(each -> each.name().equals(cases.name()))
                .singleElement()
                .returns(1L, CollectionInfo::documents);
    }

    @Test
    void changingALargeFileSendsNeitherItNorItsText() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        Random random = new Random(1);
        String text = random.longs(9_000).mapToObj(Long::toHexString).collect(Collectors.joining(" ", "gas ", ""));
        List<String> ids = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            ids.add(cases.add(Document.named("f" + i)
                    .text(text + " w" + i)
                    .original(new byte[i == 0 ? 20 << 20 : 1])
                    .build()));
        }
        rig.tap.reset();
        cases.update(ids.get(0), CLOSE);
        assertThat(rig.tap.exchanges.stream()
                        .mapToLong(each -> each.body().length)
                        .sum())
                .isLessThan(100_000);
        assertThat(Rig.find(rig.client().open(cases.name()), "gas w0 status:closed"))
                .containsExactly("f0");

        // The fourth segment of a size brings a merge of those with and without an index.
        cases.update(ids.get(1), CLOSE);
        for (int i = 2; i < 6; i++) {
            cases.add(Document.named("f" + i)
                    .text(text + " w" + i)
                    .withoutOriginal()
                    .build());
        }
        DocumentCollection device = rig.client().open(cases.name());
        rig.tap.reset();
        assertThat(IntStream.range(0, 6).mapToObj(i -> Rig.find(device, "w" + i).get(0)))
                .containsExactly("f0", "f1", "f2", "f3", "f4", "f5");
        assertThat(rig.tap.exchanges).noneMatch(each -> each.route().contains("documents"));
    }

    @Test
    @Tag("long")
    void noneOf200RacingUpdatesIsLost() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        String id = cases.add(Document.ofText("a", "gas"));
        List<CompletableFuture<Void>> clients = IntStream.range(0, 8)
                .mapToObj(client -> CompletableFuture.runAsync(
                        () -> {
                            DocumentCollection own =
                                    rig.builder(rig.address()).build().open(cases.name());
                            for (int i = 0; i < 25; i++) {
                                own.update(
                                        id,
                                        DocumentUpdate.none()
                                                .withField("f" + client + "_" + i, "set")
                                                .withAddedValue("by", client + "/" + i));
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        clients.forEach(CompletableFuture::join);

        DocumentInfo result = cases.find(id);
        assertThat(result.version()).isEqualTo(201);
        assertThat(result.fields()).hasSize(201);
        assertThat(result.fields().get("by")).hasSize(200);
    }

    @Test
    void aBatchChangesAllOrNoneAndReadsInFewRequests() {
        DocumentCollection cases = rig.create(Scheme.HXT);
        cases.addAll(files(300, "gas"));
        List<String> ids =
                cases.list().hits().stream().map(hit -> hit.document().id()).toList();
        assertThatThrownBy(() -> cases.updateAll(List.of(ids.get(0), Ids.random()), CLOSE))
                .isInstanceOf(NoSuchDocumentException.class);
        assertThat(cases.find(ids.get(0)).version()).isOne();

        cases.updateAll(ids, CLOSE);
        rig.tap.reset();
        List<StoredDocument> read = cases.readAll(ids);
        assertThat(read).extracting(each -> each.info().id()).isEqualTo(ids);
        assertThat(read)
                .allMatch(each ->
                        each.fields().containsKey("status") && each.text().startsWith("gas"));
        assertThat(rig.tap.exchanges).hasSizeLessThan(6);
    }

    @Test
    void anOlderRecordFromTheServiceIsCaught() {
        DocumentCollection cases = rig.create(Scheme.HXT);
        String id = cases.add(Document.ofText("a", "gas"));
        cases.update(id, DocumentUpdate.none().withField("status", "open"));
        String older = rig.api(cases).liveDocuments().get(0).revision();
        cases.update(id, CLOSE);
        String current = rig.api(cases).liveDocuments().get(0).revision();
        Catalog catalog = rig.bean(Catalog.class);
        catalog.update("DELETE FROM document WHERE id = ?", current);
        catalog.update("UPDATE document SET id = ?, released_at = NULL WHERE id = ?", current, older);

        assertThatThrownBy(() -> cases.read(id)).isInstanceOf(DamagedDataException.class);
        assertThatThrownBy(() -> cases.update(id, DocumentUpdate.none().withTitle("t")))
                .isInstanceOf(DamagedDataException.class);
        assertThat(cases.verify().problems()).hasSize(1);
        cases.reindex();
        assertThat(cases.find(id).fields()).containsEntry("status", List.of("closed"));
    }

    @Test
    void aRecipientSeesUpdatesButNoSource() {
        DocumentCollection cases = rig.createShareable(Scheme.COMPACT);
        String id = cases.add(file("a", "gas"));
        Keyring bob = Keyring.generate();
        Grant grant = cases.access().share(Identity.of(bob), ShareOptions.defaults());
        DocumentCollection bobs = rig.accept(grant, bob);
        cases.update(id, CLOSE);
        assertThat(bobs.find(id).fields()).containsKey("status");
        assertThat(bobs.find(id).source()).isEmpty();
        assertThat(Rig.original(bobs, id)).asString().isEqualTo("gas");
        assertThatThrownBy(() -> bobs.update(id, CLOSE)).isInstanceOf(VeilsearchException.class);
    }

    @Test
    void anInboxSaysWhyItTakesNoUpdate() {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        String id =
                inbox.add(Document.named("a").text("gas").field("amount", "7").build());
        assertThatThrownBy(() -> inbox.update(id, CLOSE)).hasMessageContainingAll("inbox", "absorb");
        assertThat(inbox.search("gas amount:5..9").hits().get(0).fields()).isEqualTo(Map.of("amount", List.of("7")));
        assertThat(inbox.search("gas amount:>9").total()).isZero();
    }

    @Test
    void aDocumentThatAnotherWriterFindsElsewhereHasNotVanished() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        Document.Builder file = Document.named("a").text("gas").original(new byte[] {1});
        AddOptions sync = AddOptions.defaults()
                .withVanished(List.of(cases.add(file.source("old/a").build())));
        rig.tap.beforeNext(
                "PUT manifest",
                () -> rig.client()
                        .open(cases.name())
                        .addAll(List.of(file.source("new/a").build()), sync));

        assertThat(cases.addAll(List.of(), sync).count(AddOutcome.Status.VANISHED))
                .isZero();
        assertThat(Rig.find(cases, "gas")).containsExactly("a");
    }
}
