package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;

/** Adding again, replacing, removing, and getting the space back. */
class ChangesTest extends WithRig {
    private static final AddOptions REPLACE = AddOptions.defaults().withReplaceByName(true);

    @ParameterizedTest
    @EnumSource(Scheme.class)
    void anUnchangedDocumentStoresNothingAndAChangedOneReplaces(Scheme scheme) {
        DocumentCollection collection = rig.create(scheme);
        String id = collection.add(file("a", "gas"));
        assertThat(rig.blobsOf(
                        () -> assertThat(collection.add(file("a", "gas"))).isEqualTo(id)))
                .isEmpty();
        assertThat(collection.addAll(List.of(file("a", "oil"))).count(AddOutcome.Status.REPLACED))
                .isOne();
        assertThat(Rig.find(collection, "gas")).isEmpty();
        assertThat(Rig.find(collection, "oil")).containsExactly("a");
        ByteArrayOutputStream earlier = new ByteArrayOutputStream();
        collection.get(id, earlier);
        assertThat(earlier).hasToString("gas");
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void aNameAloneReplacesOnlyWhenAskedAndOnlyWhenClear(Scheme scheme) {
        DocumentCollection collection = rig.create(scheme);
        collection.add(contract("/a", "first"));
        assertThat(collection.addAll(List.of(contract("/b", "second")), REPLACE).count(AddOutcome.Status.REPLACED))
                .isOne();
        collection.add(contract("/c", "third"));
        assertThat(Rig.find(collection, "first OR second OR third")).hasSize(2);
        assertThatThrownBy(() -> collection.find("contract.pdf"))
                .hasMessageMatching("2 documents are named .*: \\w{32}, \\w{32}");
        assertThat(collection.addAll(List.of(contract("/d", "fourth")), REPLACE).failures())
                .hasSize(1);
        assertThat(collection.list().total()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({"COMPACT, true", "COMPACT, false", "PEKS, true", "PEKS, false"})
    void twoDocumentsOfOneAddNeverReplaceEachOther(Scheme scheme, boolean newFirst) {
        DocumentCollection collection = rig.create(scheme);
        collection.add(contract("/b", "second"));
        Document added = contract("/a", "first");
        Document again = contract("/b", "second");
        collection.addAll(newFirst ? List.of(added, again) : List.of(again, added), REPLACE);
        assertThat(Rig.find(collection, "first")).hasSize(1);
        assertThat(Rig.find(collection, "second")).hasSize(1);
    }

    @Test
    void mailIsKnownByItsContentAndDocumentsWithoutASourceByNothing() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        collection.addAll(List.of(mail("box#1", "first"), mail("box#2", "second"), mail("box#3", "second")));
        AddReport shifted = collection.addAll(List.of(mail("box#1", "second"), mail("box#2", "third")), REPLACE);
        assertThat(shifted.count(AddOutcome.Status.UNCHANGED)).isOne();
        assertThat(shifted.count(AddOutcome.Status.ADDED)).isOne();
        assertThat(collection.list().total()).isEqualTo(3);
        collection.addAll(List.of(Document.ofText("log", "login"), Document.ofText("log", "login")));
        assertThat(Rig.find(collection, "login")).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource(Scheme.class)
    void removingIsAllOrNothing(Scheme scheme) {
        DocumentCollection collection = rig.create(scheme);
        String id = collection.add(file("a", "gas"));
        assertThatThrownBy(() -> collection.remove(List.of(id, "0".repeat(32))))
                .hasMessageContaining("has no document");
        assertThat(Rig.find(collection, "gas")).hasSize(1);
        collection.remove(List.of(id, id));
        assertThat(Rig.find(collection, "gas")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT", "PEKS"})
    void purgeTakesRemovedWordsOutOfWhatTheServiceKeeps(Scheme scheme) throws IOException {
        DocumentCollection collection = rig.create(Rig.hxtOnTheServiceElseDefaults(scheme));
        Set<Path> before = rig.blobsOf(() -> collection.addAll(files(4, "gas")));
        String id = collection.find("f0").id();
        collection.remove(List.of(id));
        int whileHidden = scheme == Scheme.HXT ? answerBytes(collection, "w0") : 0;
        collection.purge();
        assertThat(Rig.find(collection, "w0")).isEmpty();
        if (scheme == Scheme.HXT) {
            assertThat(answerBytes(collection, "w0"))
                    .isEqualTo(answerBytes(collection, "neverthere"))
                    .isLessThan(whileHidden);
        }
        assertThat(before).as("readers have their grace").allMatch(Files::exists);
        rig.reclaimEverything();
        List<Path> left = before.stream().filter(Files::exists).toList();
        assertThat(left).hasSize(1);
        assertThat(Files.readString(left.get(0), StandardCharsets.ISO_8859_1)).startsWith("DREC");
        assertThat(rig.api(collection)
                        .readDocuments(List.of(new DocumentId(id)), false, 1)
                        .get(0)
                        .state())
                .isEqualTo(DocumentReply.State.MISSING);
        assertThat(Rig.find(collection, "gas")).hasSize(3);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void smallWritesEndUpInFewObjectsAndADropLeavesNone(Scheme scheme) {
        rig.reclaimEverything();
        DocumentCollection collection = rig.create(scheme);
        Set<Path> others = rig.blobs();
        files(40, "gas").forEach(collection::add);
        rig.reclaimEverything();
        assertThat(rig.blobs().size() - others.size()).isBetween(2, scheme.isInbox() ? 2 : 14);
        assertThat(Rig.find(collection, "gas w17")).containsExactly("f17");
        assertThat(collection.verify().documents()).isEqualTo(40);
        collection.drop();
        rig.reclaimEverything();
        assertThat(rig.blobs()).isEqualTo(others);
    }

    @Test
    void aSearchOnTheServiceTakesThreeRoundTripsAndOneForSnippetsHoweverManySegmentsThereAre() {
        DocumentCollection collection = rig.create(Rig.searchedOnTheService(Scheme.HXT));
        files(3, "gas price").forEach(collection::add);
        rig.tap.reset();
        assertThat(collection.search("gas price").hits()).hasSize(3);
        assertThat(rig.tap.exchanges).hasSize(3);
        rig.tap.reset();
        assertThat(collection
                        .search("gas price", SearchOptions.defaults().withSnippets(true))
                        .hits())
                .hasSize(3)
                .allMatch(hit -> hit.snippet().orElseThrow().highlights().size() == 2);
        assertThat(rig.tap.exchanges).hasSize(4);
        assertThat(IndexRound.decode(rig.tap.exchanges.get(1).body()).parts()).hasSize(3);
        rig.tap.reset();
        collection.search("after:2001", Rig.ALL);
        assertThat(rig.tap.exchanges).extracting(Tap.Exchange::route).containsExactly("GET manifest");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 1024, 16_328, 16_329, 1 << 20, (1 << 20) + 1, 5_000_000})
    void originalsOfAnySizeComeBack(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        assertThat(Arrays.equals(
                        Rig.original(
                                collection,
                                collection.add(
                                        Document.named("a").original(bytes).build())),
                        bytes))
                .isTrue();
    }

    @Test
    void aFailedReadingOfAnUnchangedFileKeepsTheGoodOne() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        Document read = file("a.pdf", "gas").toBuilder().original(new byte[9]).build();
        Document unread =
                read.toBuilder().text("").textProblem("memory ran out").build();
        collection.add(unread);
        assertThat(collection.addAll(List.of(read)).count(AddOutcome.Status.UPDATED))
                .isOne();
        assertThat(collection.addAll(List.of(unread)).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        assertThat(Rig.find(collection, "gas")).hasSize(1);
    }

    @Test
    void aTextOfTooManyDifferentWordsIsStoredAndIndexedFromItsStart() {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        List<AddOutcome> outcomes = new ArrayList<>();
        String numbers = IntStream.range(0, 700_000).mapToObj(Integer::toString).collect(Collectors.joining(" "));
        collection.addAll(List.of(file("table", numbers)), AddOptions.defaults().withListener(outcomes::add));
        assertThat(outcomes.get(0).problem().orElseThrow()).contains("only its start");
        assertThat(Rig.find(collection, "200000 -699999")).containsExactly("table");
        assertThat(collection.search("table").unindexed()).isOne();
        assertThat(collection.verify().problems()).isEmpty();
        assertThat(Rig.find(collection, "1*")).containsExactly("table");
    }

    @Test
    void exportStaysInItsFolderAndOverwritesNothing() throws IOException {
        DocumentCollection collection = rig.create(Scheme.COMPACT);
        Path target = Files.createDirectories(folder.resolve("in/target"));
        Path outside = Files.createDirectories(folder.resolve("outside"));
        Files.createSymbolicLink(target.resolve("link"), outside);
        Files.createSymbolicLink(target.resolve("dangling"), outside.resolve("new"));
        Files.writeString(target.resolve("mine.txt"), "mine");
        List<String> names = List.of(
                "../up",
                outside + "/absolute",
                "a/../../../b",
                "link/through",
                "dangling",
                "mine.txt",
                "twin",
                "twin",
                "twin/below",
                "..\\up",
                "..",
                "/",
                "nul\0",
                "x".repeat(900) + ".txt",
                "d/".repeat(900) + "deep",
                "plain/file.txt");
        collection.addAll(IntStream.range(0, names.size())
                .mapToObj(i -> Document.ofText(names.get(i), "text " + i))
                .toList());
        for (int run = 0; run < 2; run++) {
            assertThat(collection.export(target).documents()).isEqualTo(names.size());
            assertThat(Rig.files(folder)).hasSize(names.size() + 1).allMatch(file -> file.startsWith(target));
        }
        assertThat(target.resolve("mine.txt")).hasContent("mine");
        assertThat(target.resolve("plain/file.txt")).hasContent("text 15");
    }

    private static int answerBytes(DocumentCollection collection, String word) {
        rig.tap.reset();
        assertThat(Rig.find(collection, word)).isEmpty();
        return rig.tap.to("POST search/" + collection.scheme()).get(0).answer().length;
    }

    private static Document contract(String source, String text) {
        return Document.named("contract.pdf").source(source).text(text).build();
    }

    private static Document mail(String name, String text) {
        return Document.named(name).knownByContent().text(text).build();
    }
}
