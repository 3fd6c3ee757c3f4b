package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.ManyWordTrapdoor;
import org.veilsearch.pre.Capsule;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentRequest;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.GrantInfo;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenInfo;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.testing.RawHttp;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

class SharingTest extends WithRig {
    private final Keyring bob = Keyring.generate();

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void aNewGrantFirstErasesRemovedDocuments(Scheme scheme) throws IOException {
        DocumentCollection owned = rig.create(Rig.defaults(scheme).withShareable(true));
        Set<Path> added = rig.blobsOf(() -> owned.addAll(files(4, "gas")));
        owned.remove(List.of(owned.find("f0").id()));
        rig.reclaimEverything();
        assertThat(added.stream().filter(Files::exists)).hasSizeGreaterThan(1);

        Grant grant = owned.access().share(Identity.of(bob), ShareOptions.defaults());
        rig.reclaimEverything();

        assertThat(added.stream().filter(Files::exists))
                .as("only the pack of documents outlives the old segment")
                .hasSize(1);
        assertThat(Rig.find(rig.accept(grant, bob), "gas")).containsExactlyInAnyOrder("f1", "f2", "f3");
    }

    @ParameterizedTest
    @EnumSource(
            value = Scheme.class,
            names = {"COMPACT", "HXT"})
    void aRecipientReadsEverythingNowAndLaterAndChangesNothing(Scheme scheme) {
        DocumentCollection owned =
                rig.create(Rig.hxtOnTheServiceElseDefaults(scheme).withShareable(true));
        owned.addAll(files(20, "gas"));
        rig.tap.reset();
        Grant grant =
                owned.access().share(Identity.of(bob), ShareOptions.defaults().withLabel("Bob"));
        assertThat(rig.tap.to("POST documents")).isEmpty();
        DocumentCollection shared = rig.accept(grant, bob);
        String later = owned.add(file("later", "gas price"));

        assertThat(Rig.find(shared, "gas")).hasSize(21);
        assertThat(shared.search("\"gas price\"", SearchOptions.defaults().withSnippets(true))
                        .hits())
                .singleElement()
                .satisfies(hit -> assertThat(hit.snippet()).isPresent());
        assertThat(Rig.original(shared, "later")).asString(UTF_8).isEqualTo("gas price");
        assertThat(shared.verify().problems()).isEmpty();
        assertThat(grant.recipient()).isEqualTo(Identity.of(bob).fingerprint());
        assertThat(owned.access().grants())
                .singleElement()
                .returns("Bob", GrantInfo::label)
                .returns(grant.recipient(), GrantInfo::recipient);
        assertThat(owned.access().tokens()).isEmpty();
        List<Runnable> writes = List.of(
                () -> shared.add(file("x", "x")),
                () -> shared.remove(List.of(later)),
                shared::purge,
                shared::reindex,
                shared::drop,
                shared::access);
        writes.forEach(write -> assertThatThrownBy(write::run).hasMessageContaining("shared with you for reading"));
    }

    @Test
    void theServiceShowsARecipientOnlyFreshReEncryptions() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        List<DocumentId> id = List.of(new DocumentId(owned.add(file("a", "gas"))));
        DocumentUpload upload = Rig.firstUpload(rig.tap.to("POST documents").get(0));
        CollectionApi routes = routes(owned.access().share(Identity.of(bob), ShareOptions.defaults()));

        SharedKey first =
                SharedKey.decode(routes.readDocuments(id, false, 1).get(0).wrappedKey());
        SharedKey second =
                SharedKey.decode(routes.readDocuments(id, false, 1).get(0).wrappedKey());
        assertThat(Capsule.decode(first.capsule()).hops()).isEqualTo(1);
        assertThat(first.capsule())
                .isNotEqualTo(second.capsule())
                .isNotEqualTo(SharedKey.decode(upload.sharedKey()).capsule());
        assertThat(routes.details().sealedKeys()).isEmpty();
        assertThat(routes.details().epoch()).isEmpty();
        assertThatThrownBy(() -> new AccessApi(routes).staleKeys(0)).hasMessageContaining("does not allow");
        assertThatThrownBy(() -> new AccessApi(routes).grants()).hasMessageContaining("does not allow");
    }

    @Test
    void whatWasRemovedBeforeIsNeitherInTheIndexNorFetched() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        owned.addAll(List.of(file("kept", "gas"), file("also kept", "gas"), file("removed", "zebrafish")));
        String removed = owned.find("removed").id();
        owned.remove(List.of(removed));
        Grant grant = owned.access().share(Identity.of(bob), ShareOptions.defaults());

        rig.tap.reset();
        owned.purge();
        assertThat(rig.tap.to("PUT manifest")).as("nothing was left to purge").isEmpty();
        assertThat(rig.api(owned)
                        .readDocuments(List.of(new DocumentId(removed)), false, 1)
                        .get(0)
                        .state())
                .isEqualTo(DocumentReply.State.INTACT);
        assertThat(routes(grant)
                        .readDocuments(List.of(new DocumentId(removed)), false, 1)
                        .get(0)
                        .state())
                .isEqualTo(DocumentReply.State.MISSING);
    }

    @Test
    void anAuditorFindsAndOpensOnlyTheDocumentsOfItsKeyword() {
        DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
        Invitation sender = inbox.access().invite("");
        sender.sendAll(List.of(file("march", "invoice march"), file("april", "invoice april")), AddOptions.defaults());
        String secret = sender.send(file("secret", "merger march"));
        Grant grant =
                inbox.access().share(Identity.of(bob), ShareOptions.defaults().withKeywords(List.of("Invoice")));
        DocumentCollection shared = rig.accept(grant, bob);
        String may = sender.send(file("may", "invoice may"));

        assertThat(Rig.find(shared, "invoice")).containsExactlyInAnyOrder("march", "april", "may");
        assertThat(Rig.find(shared, "march")).containsExactly("march");
        assertThat(Rig.find(shared, "merger OR april")).containsExactly("april");
        assertThat(Rig.names(shared.list())).hasSize(3);
        assertThat(Rig.original(shared, "may")).asString(UTF_8).isEqualTo("invoice may");
        assertThat(shared.verify().documents()).isEqualTo(3);
        assertThatThrownBy(() -> shared.remove(List.of(may))).hasMessageContaining("shared with you");

        inbox.search("merger");
        byte[] ownersSearch = rig.tap
                .to("POST search/peks")
                .get(rig.tap.to("POST search/peks").size() - 1)
                .body();
        RawHttp raw = new RawHttp(
                rig.address().resolve("/v1/collections/"),
                new String(secrets(grant).token().expose(), UTF_8));
        String name = inbox.name();
        assertThat(raw.send("POST", name + "/search/peks", ownersSearch).statusCode())
                .isEqualTo(403);
        assertThat(raw.send("GET", name + "/documents/" + secret + "/original", new byte[0])
                        .statusCode())
                .isEqualTo(404);
        assertThat(raw.send("GET", name + "/documents/" + may + "/original", new byte[0])
                        .statusCode())
                .isEqualTo(200);
        assertThat(raw.send("GET", name + "/documents", new byte[0]).body())
                .asString(UTF_8)
                .contains(may)
                .doesNotContain(secret);
        assertThat(raw.send("GET", "../collections", new byte[0]).body())
                .asString(UTF_8)
                .contains("\"documents\":3");
        byte[] reply = raw.send("POST", name + "/documents/read", new DocumentRequest(List.of(secret), true).encode())
                .body();
        assertThat(Arrays.copyOfRange(reply, 4, reply.length))
                .isEqualTo(DocumentReply.without(DocumentReply.State.MISSING).encode());
    }

    @Test
    void aKeywordGrantHoldsNoSearchKeyAndNoSalt() {
        DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
        Grant grant = inbox.access()
                .share(
                        Identity.of(bob),
                        ShareOptions.defaults().withKeywords(List.of("invoice", "from:ann@example.org")));
        List<ManyWordTrapdoor> held = new Format("GPEK", 2, "trapdoors")
                .decode(
                        secrets(grant).schemeKey().expose(),
                        in -> in.list(each -> {
                            each.string();
                            return ManyWordTrapdoor.decode(each.bytes());
                        }));
        assertThat(held).hasSize(2);
    }

    @Test
    void otherCasesAreRefusedWithAReason() {
        Identity identity = Identity.of(bob);
        ShareOptions whole = ShareOptions.defaults();
        AccessControl inbox = rig.createShareable(Scheme.PEKS).access();
        assertThatThrownBy(() -> rig.create(Scheme.COMPACT).access().share(identity, whole))
                .hasMessageContaining("not created shareable");
        assertThatThrownBy(() ->
                        rig.createShareable(Scheme.HXT).access().share(identity, whole.withKeywords(List.of("gas"))))
                .hasMessageContaining("shared whole");
        assertThatThrownBy(() -> inbox.share(identity, whole)).hasMessageContaining("shared by keyword");
        for (String notOne : List.of("two words", "pipe*", "-gas", "cc:ann")) {
            assertThatThrownBy(() -> inbox.share(identity, whole.withKeywords(List.of(notOne))))
                    .hasMessageContaining("not one keyword");
        }
        assertThatThrownBy(() -> rig.create(Scheme.RANKED).access().share(identity, whole))
                .hasMessageContaining("cannot be shared");
        assertThatThrownBy(() -> CollectionOptions.of(Scheme.RANKED).withShareable(true))
                .hasMessageContaining("cannot be shared");
        assertThat(inbox.grants()).isEmpty();
    }

    @Test
    void aGrantServesOnlyItsRecipientAndOnlyIntact() {
        DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
        Grant grant = owned.access().share(Identity.of(bob), ShareOptions.defaults());
        assertThatThrownBy(() -> rig.accept(grant, Keyring.generate()))
                .isInstanceOf(WrongKeyException.class)
                .hasMessageContaining(grant.recipient());
        for (int at = 0; at < grant.encode().length; at += 211) {
            byte[] altered = grant.encode();
            altered[at] ^= 1;
            assertThatThrownBy(() -> Grant.decode(altered)).isInstanceOf(DamagedDataException.class);
        }

        Grant other = rig.createShareable(Scheme.COMPACT).access().share(Identity.of(bob), ShareOptions.defaults());
        rig.accept(other, bob);
        byte[] othersKeys = rig.tap.to("GET grant").get(0).answer();
        rig.tap.rewrite("GET grant", answer -> othersKeys);
        assertThatThrownBy(() -> rig.accept(grant, bob)).hasMessageContaining("signature does not hold");
    }

    @Test
    void aMasterKeyCanComeFromAnywhere() {
        SecretBytes fromKms = SecretBytes.random(32);
        String name = rig.newName();
        rig.builder(rig.address())
                .masterKey(() -> fromKms)
                .build()
                .create(name, CollectionOptions.of(Scheme.COMPACT))
                .add(file("a", "gas"));

        assertThat(Rig.find(
                        rig.builder(rig.address())
                                .masterKey(() -> fromKms)
                                .build()
                                .open(name),
                        "gas"))
                .containsExactly("a");
        assertThatThrownBy(() -> rig.client().open(name)).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> rig.builder(rig.address())
                        .masterKey(() -> SecretBytes.random(16))
                        .build())
                .hasMessageContaining("16 bytes");
    }

    @Test
    void tokensDoWhatTheirRoleAllowsUntilTheyEnd() {
        DocumentCollection owned = rig.create(Scheme.COMPACT);
        owned.add(file("a", "gas"));
        DocumentCollection reader = with(owned.access().issueToken(TokenRole.READER, "laptop"), owned);
        DocumentCollection brief =
                with(owned.access().issueToken(TokenRole.OWNER, "", rig.now().plus(Duration.ofHours(1))), owned);
        brief.add(file("b", "gas"));

        assertThat(Rig.find(reader, "gas")).hasSize(2);
        assertThatThrownBy(() -> reader.add(file("c", "gas"))).hasMessageContaining("does not allow");
        rig.maintainAfter(Duration.ofHours(2));
        assertThatThrownBy(brief::list).hasMessageContaining("expired");
        assertThat(owned.access().tokens()).singleElement().returns("laptop", TokenInfo::label);
        owned.access().withdrawToken(owned.access().tokens().get(0).id());
        assertThatThrownBy(reader::list).hasMessageContaining("withdrawn");
    }

    private static DocumentCollection with(SecretBytes token, DocumentCollection collection) {
        return rig.client(token).open(collection.name());
    }

    private SignedGrant.Secrets secrets(Grant grant) {
        return SignedGrant.verify(grant.encode()).open(bob.load());
    }

    private CollectionApi routes(Grant grant) {
        return new CollectionApi(
                new Connection(rig.address(), secrets(grant).token(), ConnectionOptions.defaults()),
                grant.collectionName(),
                null);
    }
}
