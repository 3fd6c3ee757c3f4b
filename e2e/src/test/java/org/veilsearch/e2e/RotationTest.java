package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.pre.Capsule;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.GrantInfo;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;
import org.veilsearch.testing.WithRig;
import tools.jackson.databind.json.JsonMapper;

class RotationTest extends WithRig {
    private final Keyring bob = Keyring.generate();
    private final Keyring eve = Keyring.generate();

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"COMPACT", "PEKS"})
    void revokingEndsOneGrantAndRenewsTheOthers(Scheme scheme) {
        DocumentCollection owned = rig.createShareable(scheme);
        owned.addAll(files(5, "gas"));
        DocumentCollection bobs = rig.accept(share(owned, bob), bob);
        DocumentCollection eves = rig.accept(share(owned, eve), eve);
        DocumentCollection otherDevice = rig.client().open(owned.name());
        assertThat(Rig.find(eves, "gas")).hasSize(5);

        Report report = owned.access().revoke(Identity.of(eve).fingerprint());
        otherDevice.add(file("later", "gas"));

        assertThat(report.documents()).isEqualTo(5);
        assertThat(owned.access().epoch()).isEqualTo(2);
        assertThatThrownBy(eves::list).hasMessageContaining("was revoked");
        assertThat(bobs.verify()).returns(6L, Report::documents).returns(List.of(), Report::problems);
        assertThat(owned.access().grants())
                .extracting(GrantInfo::recipient)
                .containsExactly(Identity.of(bob).fingerprint());
        assertThatThrownBy(() -> owned.access().revoke(Identity.of(eve).fingerprint()))
                .hasMessageContaining("has no grant");
    }

    /** Even with the service's help: it answers her with what it would send to Bob, or to the owner. */
    @Test
    void aRevokedRecipientsKeysOpenNothingNew() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        owned.add(file("a", "gas"));
        DocumentCollection eves = rig.accept(share(owned, eve), eve);
        byte[] herKeys = rig.tap.to("GET grant").get(0).answer();
        owned.access().revoke(Identity.of(eve).fingerprint());

        rig.tap.useToken(Rig.ADMIN_TOKEN);
        rig.tap.answer("GET grant", herKeys);
        assertThatThrownBy(() -> eves.search("gas")).hasMessageContaining("no keys of epoch 2");
    }

    @Test
    void theKeysOfTwoEpochsAreUnrelated() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        owned.add(file("a", "gas"));
        CollectionKeys keys = CollectionKeys.open(
                rig.keyring.load(), owned.name(), rig.api(owned).details().sealedKeys());
        Supplier<Epoch> current = () -> Epoch.verify(
                rig.api(owned).details().epoch(),
                keys.profile().id(),
                keys.profile().verifier());
        Epoch first = current.get();
        owned.access().rotate();
        Epoch second = current.get();

        byte[] stored = DocumentKeys.decode(rig.tap.to("PUT capsules").get(0).body())
                .entries()
                .get(0)
                .key();
        Capsule capsule = Capsule.decode(SharedKey.decode(stored).capsule());
        assertThat(capsule.hops()).isZero();
        assertThat(keys.capsuleSecret(second).open(capsule).length()).isEqualTo(32);
        assertThatThrownBy(() -> keys.capsuleSecret(first).open(capsule)).isInstanceOf(WrongKeyException.class);
        assertThat(List.of(first, second, keys.epochAfter(first)))
                .extracting(epoch -> keys.searchKey(epoch.id()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aRevocationThatTheServiceSwallowsOrForksAwayIsNoticed() {
        DocumentCollection owned = rig.createShareable(Scheme.PEKS);
        share(owned, eve);
        rig.tap.answer("PUT epoch", new byte[0]);
        assertThatThrownBy(() -> owned.access().revoke(Identity.of(eve).fingerprint()))
                .isInstanceOf(RollbackException.class);

        rig.tap.reset();
        AccessControl otherDevice = rig.client().open(owned.name()).access();
        otherDevice.rotate();
        otherDevice.rotate();
        assertThatThrownBy(() -> owned.add(file("a", "gas"))).isInstanceOf(RollbackException.class);
        assertThat(rig.tap.to("POST documents")).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"COMPACT", "PEKS"})
    void aWriterSendsNothingUnderKeysThatWereRevokedBeforeItBegan(Scheme scheme) {
        DocumentCollection owned = rig.createShareable(scheme);
        rig.client().open(owned.name()).access().rotate();
        owned.add(file("a", "gas"));
        assertThat(rig.tap.to("POST documents"))
                .singleElement()
                .extracting(Tap.Exchange::head)
                .asString()
                .contains("epoch=2");
    }

    @Test
    void aServiceCannotHaveARevokedGrantRenewed() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        share(owned, eve);
        owned.access().revoke(Identity.of(eve).fingerprint());
        byte[] withEve = rig.tap.to("GET grants").get(0).answer();

        rig.tap.reset();
        rig.tap.rewrite("GET grants", answer -> withEve);
        assertThat(owned.access().rotate().problems())
                .singleElement()
                .asString()
                .contains("out of date");
        assertThat(JsonMapper.shared()
                        .readTree(rig.tap.to("PUT epoch").get(0).body())
                        .get("renewed"))
                .isEmpty();
    }

    @Test
    void theServiceRefusesAStaleCapsuleAndTheSenderFetchesTheNewKey() {
        DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
        Invitation sender = inbox.access().invite("");
        DocumentCollection bobs = rig.accept(share(inbox, bob), bob);
        rig.tap.beforeNext("POST documents", () -> inbox.access().rotate());
        sender.send(file("during", "gas"));

        List<Tap.Exchange> tries = rig.tap.to("POST documents");
        assertThat(tries).hasSize(2);
        assertThat(tries.get(0).answer()).asString(UTF_8).contains("stale-epoch");
        assertThatThrownBy(() -> rig.api(inbox).addDocuments(1, 2, null, Body.binary(withNewId(tries.get(0)))))
                .hasMessageContaining("have changed");
        assertThat(Rig.find(bobs, "gas")).containsExactly("during");
        assertThat(Rig.find(inbox, "gas")).containsExactly("during");
    }

    @Test
    void anImportThatARotationOvertakesIsSharedToo() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        DocumentCollection bobs = rig.accept(share(owned, bob), bob);
        rig.tap.beforeNext(
                "PUT manifest", () -> rig.client().open(owned.name()).access().rotate());
        owned.addAll(files(3, "gas"));

        assertThat(rig.api(owned).details().rotating()).isFalse();
        assertThat(bobs.verify()).returns(3L, Report::documents).returns(List.of(), Report::problems);
    }

    /** Each request of a rotation is in turn the last that reaches the service, whose answer is lost. */
    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"COMPACT", "PEKS"})
    void stoppingAtAnyStepLeavesEveryDocumentReadable(Scheme scheme) throws IOException {
        DocumentCollection owned = rig.createShareable(scheme);
        owned.addAll(files(scheme.isInbox() ? 10 : Limits.DOCUMENTS_PER_BATCH + 10, "gas"));
        Grant grant = share(owned, bob);
        Consumer<Document> writer = scheme.isInbox()
                ? owned.access().invite("")::send
                : rig.client().open(owned.name())::add;
        rig.tap.reset();
        owned.access().rotate();
        int steps = rig.tap.exchanges.size();
        long stored = owned.list().total();
        int leftUnfinished = 0;
        for (int step = 1; step <= steps; step++) {
            rig.tap.cutOffAfter(step);
            assertThatThrownBy(() -> owned.access().rotate()).isInstanceOf(ServiceException.class);
            rig.tap.reset();
            if (step % 4 == 1) {
                rig.whileStopped(() -> {});
            }
            writer.accept(file("during " + step, "gas"));
            stored++;
            for (DocumentCollection holder : List.of(owned, rig.accept(grant, bob))) {
                SearchResult all = holder.search(
                        "gas", SearchOptions.defaults().withLimit(0).withSnippets(true));
                assertThat(all.hits())
                        .hasSize((int) stored)
                        .allMatch(hit -> hit.snippet().isPresent());
            }
            if (rig.api(owned).details().rotating()) {
                int epoch = owned.access().epoch();
                owned.access().rotate();
                assertThat(owned.access().epoch()).isEqualTo(epoch + 1);
                assertThat(rig.api(owned).details().rotating()).isFalse();
                leftUnfinished++;
            }
        }
        assertThat(leftUnfinished).isGreaterThanOrEqualTo(3);
    }

    @Test
    void revokingAndSharingWorkWhileARotationIsUnfinished() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        owned.addAll(files(3, "gas"));
        Grant bobs = share(owned, bob);
        for (int round = 0; round < 3; round++) {
            share(owned, eve);
            rig.tap.answer("GET capsules", new byte[1]);
            assertThatThrownBy(() -> owned.access().revoke(Identity.of(eve).fingerprint()))
                    .isInstanceOf(DamagedDataException.class);
            rig.tap.reset();
            assertThat(owned.access().grants()).hasSize(1);
            assertThat(rig.accept(bobs, bob).verify().documents()).isEqualTo(3);
        }
        assertThat(rig.accept(share(owned, eve), eve).verify().documents()).isEqualTo(3);
    }

    @Test
    void aServiceCannotPreventARotationBySayingThatOneIsUnderWay() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        rig.tap.rewrite(
                "GET ",
                answer -> new String(answer, UTF_8)
                        .replace("\"rotating\":false", "\"rotating\":true")
                        .getBytes(UTF_8));

        owned.access().rotate();

        assertThat(rig.tap.to("PUT epoch")).hasSize(1);
        assertThat(owned.access().epoch()).isEqualTo(2);
    }

    @Test
    void aSendersJunkDoesNotStopARotation() {
        DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
        inbox.access().invite("").send(file("good", "gas"));
        rig.api(inbox)
                .addDocuments(
                        1,
                        1,
                        null,
                        Body.binary(withNewId(rig.tap.to("POST documents").get(0))));

        Report report = inbox.access().rotate();
        assertThat(report.documents()).isEqualTo(1);
        assertThat(report.problems()).singleElement().asString().contains("has no capsule now");
        assertThat(rig.api(inbox).details().rotating()).isFalse();
        assertThat(rig.accept(share(inbox, bob), bob).search("gas"))
                .returns(1L, SearchResult::total)
                .satisfies(found -> assertThat(found.setAside()).hasSize(1));
    }

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"HXT", "PEKS", "RANKED"})
    void collectionsThatAreNotShareableRotateToo(Scheme scheme) {
        DocumentCollection owned = rig.create(scheme);
        DocumentCollection otherDevice = rig.client().open(owned.name());
        owned.add(file("before", "gas"));
        byte[] oldDetails = rig.tap.to("GET ").get(0).answer();
        owned.access().rotate();
        owned.add(file("after", "gas"));

        assertThat(Rig.find(otherDevice, "gas")).containsExactlyInAnyOrder("before", "after");
        rig.tap.rewrite("GET ", answer -> oldDetails);
        assertThatThrownBy(() -> owned.access().epoch()).isInstanceOf(RollbackException.class);
    }

    @Test
    void rekeyingLeavesNoOldSegment() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        Set<Path> old = rig.blobsOf(() -> owned.addAll(files(4, "gas")));
        old.remove(assertDoesNotThrow(() -> Rig.ofKind("DREC", old)));
        DocumentCollection bobs = rig.accept(share(owned, bob), bob);

        assertThat(owned.access().rekey(ProgressListener.NONE))
                .returns(4L, Report::documents)
                .returns(List.of(), Report::problems);
        rig.reclaimEverything();
        assertThat(old).isNotEmpty().noneMatch(Files::exists);
        assertThat(owned.access().epoch()).isEqualTo(2);
        assertThat(Rig.find(bobs, "gas")).hasSize(4);
        assertThatThrownBy(() -> rig.create(Scheme.PEKS).access().rekey(ProgressListener.NONE))
                .hasMessageContaining("absorb it");
    }

    private static Grant share(DocumentCollection collection, Keyring with) {
        List<String> keywords = collection.scheme().isInbox() ? List.of("gas") : List.of();
        return collection
                .access()
                .share(Identity.of(with), ShareOptions.defaults().withKeywords(keywords));
    }

    /** The same keys and tags, as a document without an original. */
    private static byte[] withNewId(Tap.Exchange upload) {
        DocumentUpload real = Rig.firstUpload(upload);
        byte[] frame = new DocumentUpload(
                        Ids.random(), real.wrappedKey(), real.sharedKey(), real.record(), real.text(), real.tags(), 0)
                .encode();
        return new Encoder().bytes(frame).finish();
    }
}
