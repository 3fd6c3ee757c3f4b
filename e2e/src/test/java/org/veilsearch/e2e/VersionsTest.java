package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.NoSuchDocumentException;
import org.veilsearch.sdk.OriginalReader;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What an add does with a document that the collection has already, and that it destroys nothing. */
class VersionsTest extends WithRig {
    private static final AddOptions REPLACING = AddOptions.defaults().withReplaceByName(true);

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT", "PEKS", "RANKED"})
    void aReplacedDocumentStaysUntilItIsRemovedOrPurged(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        String first = cases.add(file("scan.pdf", "gas"));
        String second = cases.add(file("scan.pdf", "oil"));
        cases.addAll(List.of(Document.ofText("scan.pdf", "coal")), REPLACING);
        cases.purge();
        rig.reclaimEverything();

        assertThat(Rig.find(cases, "gas OR oil")).isEmpty();
        assertThat(cases.list().total()).isOne();
        assertThat(cases.versions()).extracting(each -> each.document().id()).containsExactlyInAnyOrder(first, second);
        assertThat(cases.versionUsage().bytes()).isGreaterThan(4096);
        assertThat(original(cases, first)).isEqualTo("gas");
        assertThat(cases.verify().problems()).isEmpty();

        assertThatThrownBy(() -> cases.remove(List.of(first, Ids.random())))
                .isInstanceOf(NoSuchDocumentException.class);
        cases.remove(List.of(first));
        assertThatThrownBy(() -> original(cases, first)).isInstanceOf(NoSuchDocumentException.class);
        assertThat(cases.purgeVersions()).isOne();
        rig.reclaimEverything();
        assertThat(rig.api(cases)
                        .readDocuments(List.of(new DocumentId(second)), false, 1)
                        .get(0)
                        .state())
                .isEqualTo(DocumentReply.State.MISSING);
        assertThat(Rig.find(cases, "coal")).containsExactly("scan.pdf");
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void aSuccessorInheritsTagsAndMailTakesEachCustodian(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        cases.addAll(List.of(file("a", "gas")), AddOptions.defaults().withField("matter", "A-1"));
        assertThat(cases.addAll(List.of(file("a", "gas"))).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        cases.add(file("a", "oil"));
        assertThat(cases.find("a").fields()).isEqualTo(Map.of("matter", List.of("A-1")));

        cases.addAll(List.of(mail("ann").build(), mail("bo").build()));
        cases.addAll(List.of(mail("ann").build()), AddOptions.defaults().withField("custodian", "cy"));
        assertThat(cases.addAll(List.of(mail("bo").build())).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        assertThat(cases.search("budget custodian:bo").hits())
                .singleElement()
                .satisfies(
                        hit -> assertThat(hit.fields().get("custodian")).containsExactlyInAnyOrder("ann", "bo", "cy"));
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void aReplacementByNameInheritsTagsToo(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        cases.addAll(List.of(file("a", "gas")), AddOptions.defaults().withField("matter", "A-1"));

        cases.addAll(List.of(Document.ofText("a", "oil")), REPLACING);

        assertThat(Rig.find(cases, "oil matter:A-1")).containsExactly("a");
    }

    @Test
    void aSuccessorInheritsWhatWasSetWhileItWasAdded() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        DocumentCollection rival = rig.builder(rig.address()).build().open(cases.name());
        String id = cases.add(file("a", "gas"));
        cases.update(id, DocumentUpdate.none().withField("status", "open").withField("draft", "yes"));
        rig.tap.beforeNext(
                "POST documents",
                () -> rival.update(
                        id,
                        DocumentUpdate.none()
                                .withField("status", "closed")
                                .withField("hold", "yes")
                                .withoutField("draft")));

        cases.add(file("a", "oil"));

        assertThat(cases.find("a").fields()).isEqualTo(Map.of("status", List.of("closed"), "hold", List.of("yes")));
        assertThat(Rig.find(cases, "oil hold:yes")).containsExactly("a");
    }

    @Test
    void aNewNameDateOrReadingUpdatesTheDocumentWithoutItsOriginal() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        byte[] original = new byte[500_000];
        Supplier<Document.Builder> scan =
                () -> Document.named("b.pdf").source("1").original(original).date(Instant.EPOCH);
        String id = cases.add(Document.named("a.pdf")
                .source("1")
                .original(original)
                .textProblem("it is a scan")
                .build());
        String mail = cases.add(mail("ann").text("").textProblem("it is signed").build());
        cases.update(id, DocumentUpdate.none().withField("status", "closed"));
        rig.tap.reset();

        AddReport report =
                cases.addAll(List.of(scan.get().text("gas").build(), mail("ann").build()));
        assertThat(report.count(AddOutcome.Status.UPDATED)).isEqualTo(2);
        assertThat(rig.tap.exchanges).allMatch(each -> each.body().length < 100_000);
        assertThat(cases.addAll(List.of(scan.get().textProblem("it is a scan").build()))
                        .count(AddOutcome.Status.UNCHANGED))
                .isOne();
        cases.update(id, DocumentUpdate.none().withTitle("Supply"));
        cases.reindex();
        assertThat(cases.search("gas status:closed before:1971 name:b.pdf supply")
                        .hits())
                .singleElement()
                .returns(id, hit -> hit.document().id());
        assertThat(cases.read(mail).text()).isEqualTo("budget");
        assertThat(cases.list().unindexed()).isZero();
        assertThat(cases.versions()).isEmpty();

        cases.add(scan.get().original(new byte[1]).text("oil").build());
        assertThat(cases.findVersion(id).orElseThrow().document().title()).isEqualTo("Supply");
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void twoReplacementsAtOnceLeaveOneDocument(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        DocumentCollection rival = rig.builder(rig.address()).build().open(cases.name());
        cases.add(Document.ofText("a", "first"));
        rig.tap.beforeNext("POST documents", () -> rival.addAll(List.of(Document.ofText("a", "rival")), REPLACING));
        cases.addAll(List.of(Document.ofText("a", "slow")), REPLACING);
        assertThat(original(cases, cases.find("a").id())).isEqualTo("rival");

        cases.add(Document.ofText("a", "twin"));
        assertThat(cases.addAll(List.of(Document.ofText("a", "last")), REPLACING)
                        .failures())
                .isEmpty();
        assertThat(original(cases, cases.find("a").id())).isEqualTo("last");
        assertThat(cases.versions()).hasSize(4);
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void aSlowAddDoesNotUndoANewerOne(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        DocumentCollection rival = rig.builder(rig.address()).build().open(cases.name());
        cases.add(file("a", "first"));
        Document old = file("a", "old");
        Iterable<Document> slow = () -> Stream.of(old)
                .map(read -> {
                    rival.add(file("a", "new"));
                    return read;
                })
                .iterator();
        assertThat(cases.addAll(slow).count(AddOutcome.Status.OVERTAKEN)).isOne();
        assertThat(original(cases, cases.find("a").id())).isEqualTo("new");
        assertThat(cases.versions())
                .extracting(each -> original(cases, each.document().id()))
                .containsExactlyInAnyOrder("first", "old");

        cases.add(old);
        assertThat(original(cases, cases.find("a").id()))
                .as("a deliberate return")
                .isEqualTo("old");
    }

    @Test
    void twoInboxAddsOfTheSameFileAtOnceKeepOneCopy() {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        DocumentCollection rival = rig.builder(rig.address()).build().open(inbox.name());
        rig.tap.beforeNext("POST documents", () -> rival.add(file("a", "gas")));
        assertThat(inbox.add(file("a", "gas"))).isEqualTo(inbox.find("a").id());
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "PEKS"})
    void removingManyTakesAFewRequests(Scheme scheme) {
        DocumentCollection cases = rig.create(scheme);
        cases.addAll(files(100, "gas"));
        List<String> given = cases.list().hits().stream()
                .skip(10)
                .map(Hit::document)
                .map(each -> each.name().endsWith("7") ? each.name() : each.id())
                .toList();
        rig.tap.reset();
        cases.remove(cases.idsOf(given));
        assertThat(rig.tap.exchanges).hasSizeLessThan(20);
        assertThat(cases.list().total()).isEqualTo(10);
    }

    @Test
    void purgeEndsWhileRemovalsGoOn() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        cases.addAll(files(40, "gas"));
        DocumentCollection rival = rig.builder(rig.address()).build().open(cases.name());
        AtomicInteger removed = new AtomicInteger();
        Runnable[] remove = new Runnable[1];
        remove[0] = () -> {
            rival.remove(List.of(rival.find("f" + removed.getAndIncrement()).id()));
            rig.tap.beforeNext("PUT segments/ID", remove[0]);
        };
        remove[0].run();
        cases.purge();
        assertThat(removed).hasValueBetween(2, 4);
    }

    @Test
    void readingOriginalsAgainAddsAndLosesNothing() {
        DocumentCollection cases = rig.create(Scheme.COMPACT);
        cases.addAll(List.of(
                Document.named("scan")
                        .original("gas price".getBytes(UTF_8))
                        .textProblem("it is a scan")
                        .field("cc", "own")
                        .build(),
                Document.named("described")
                        .original("oil".getBytes(UTF_8))
                        .text("an application wrote this")
                        .build(),
                Document.named("locked")
                        .original("secret".getBytes(UTF_8))
                        .text("coal")
                        .build()));
        OriginalReader parser = (stored, original) -> {
            try (InputStream in = original.open()) {
                Document.Builder read = Document.named("any").field("cc", "ann").field("has", "attachment");
                return (stored.name().equals("locked")
                                ? read.textProblem("it is locked")
                                : read.text(new String(in.readAllBytes(), UTF_8)))
                        .build();
            }
        };
        for (int run = 0; run < 2; run++) {
            assertThat(cases.readOriginalsAgain(parser, ProgressListener.NONE).documents())
                    .isEqualTo(3);
        }
        assertThat(cases.readAll(cases.idsOf(List.of("scan", "described", "locked"))))
                .extracting(each ->
                        each.text() + each.fields().get("cc") + each.info().version())
                .containsExactly("gas price[own]2", "an application wrote this\n\noil[ann]2", "coal[ann]2");
        assertThat(cases.search("has:attachment").total()).isEqualTo(3);
        assertThat(cases.list().unindexed()).isZero();
    }

    private static Document.Builder mail(String custodian) {
        return Document.named("box.mbox#1")
                .text("budget")
                .original(new byte[] {7})
                .knownByContent()
                .field("custodian", custodian);
    }

    private static String original(DocumentCollection collection, String id) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        collection.get(id, out);
        return out.toString(UTF_8);
    }
}
