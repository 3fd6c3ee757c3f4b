package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.LeaseId;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Offer;
import org.veilsearch.sdk.internal.document.RecordDraft;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.sharing.SignedGrant;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** A recipient who keeps every key that she ever had, and has the service on her side. */
class FormerRecipientTest extends WithRig {
    private final Keyring eve = Keyring.generate();
    private final DocumentCollection owned = rig.createShareable(Scheme.COMPACT);
    private final String id = owned.add(file("a", "pay 100"));
    private final Grant grant = owned.access().share(Identity.of(eve), ShareOptions.defaults());

    @Test
    void sheLosesARemovedOrReplacedDocumentAtOnce() {
        String removed = owned.add(file("b", "gas"));
        CollectionApi routes = herRoutes();
        List<DocumentId> ids = List.of(new DocumentId(id), new DocumentId(removed));
        assertThat(routes.readDocuments(ids, false, 1 << 20))
                .allMatch(reply -> reply.state() == DocumentReply.State.INTACT);

        owned.remove(List.of(removed));
        owned.add(file("a", "pay 200"));
        assertThat(routes.readDocuments(ids, false, 1 << 20))
                .allMatch(reply -> reply.state() == DocumentReply.State.MISSING);
        ids.forEach(each ->
                assertThatThrownBy(() -> routes.openOriginal(each).read()).hasMessageContaining("no document"));
        assertThatThrownBy(routes::earlierVersions).hasMessageContaining("does not allow");
        assertThat(rig.accept(grant, eve).versions()).isEmpty();

        owned.access().rotate();
        assertThat(rig.bean(Catalog.class).number("SELECT COUNT(*) FROM capsule WHERE document_id = ?", id))
                .isZero();
    }

    @Test
    void sheCannotReadALaterUpdateInACopyOfTheStore() {
        DocumentCollection hers = rig.accept(grant, eve);
        assertThat(Rig.original(hers, id)).asString().isEqualTo("pay 100");
        byte[] herKeys = rig.tap.to("GET grant").get(0).answer();
        owned.access().revoke(Identity.of(eve).fingerprint());
        owned.update(id, DocumentUpdate.none().withField("verdict", "guilty"));

        rig.tap.useToken(Rig.ADMIN_TOKEN);
        rig.tap.answer("GET grant", herKeys);
        assertThatThrownBy(() -> hers.find(id)).hasMessageContaining("no keys of epoch 2");
        DocumentId revision =
                new DocumentId(rig.api(owned).liveDocuments().get(0).revision());
        byte[] record =
                rig.api(owned).readDocuments(List.of(revision), false, 1).get(0).record();
        Function<SecretBytes, String> open = key -> new SealedFormat(new Format("DREV", 2, "record"), 1024)
                .open(key, context(revision), record, in -> new String(in.raw(in.remaining()), UTF_8));
        assertThat(open.apply(dataKey(revision))).contains("guilty");
        assertThatThrownBy(() -> open.apply(dataKey(new DocumentId(id)))).isInstanceOf(DamagedDataException.class);
        assertThat(rig.bean(Catalog.class).number("SELECT epoch FROM capsule WHERE document_id = ?", revision))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"record", "text", "original"})
    void sheCannotAlterWhatSheRead(String part) {
        DocumentId document = new DocumentId(id);
        SecretBytes key = dataKey(document);
        DocumentRecord real = new DocumentReader(
                        rig.api(owned), keys().profile().id(), new OwnerKeyWrap(keys().wrappingKey()), true)
                .read(document)
                .record();
        RecordDraft draft = new RecordDraft(real);
        draft.setTitle(part.equals("record") ? "Forged" : "");
        Document forged = Document.named("a")
                .text(part.equals("text") ? "pay 900" : "pay 100")
                .original((part.equals("original") ? "pay 900" : "pay 100").getBytes(UTF_8))
                .build();
        Incoming read = Incoming.read(forged, new Incoming.Circumstances(null, Map.of(), "", 0));
        Incoming forgery = new Incoming(
                forged,
                key,
                new Offer(draft.build(), Offer.KnownBy.NOTHING, false, Map.of()),
                read.held(),
                read.digest(),
                0);
        Catalog catalog = rig.bean(Catalog.class);
        catalog.update("DELETE FROM document WHERE id = ?", id);
        Epoch epoch = Epoch.verify(
                rig.api(owned).details().epoch(),
                keys().profile().id(),
                keys().profile().verifier());
        new Uploader(
                        rig.api(owned),
                        new Epochs(epoch, () -> epoch),
                        any -> new OwnerKeyWrap(keys().wrappingKey()),
                        any -> Tags.NONE,
                        LeaseId.random(),
                        1)
                .upload(List.of(forgery));
        catalog.update("UPDATE document SET lease_id = NULL WHERE id = ?", id);

        assertThat(owned.verify().problems())
                .singleElement()
                .asString()
                .containsAnyOf("not as its owner stored it", "not the one that was stored");
        owned.reindex();
        assertThat(owned.verify().problems())
                .as("a reindex takes no forgery for real")
                .hasSize(1);
        assertThat(Rig.find(owned, "900 OR forged")).isEmpty();
        if (!part.equals("text")) {
            ByteArrayOutputStream written = new ByteArrayOutputStream();
            assertThatThrownBy(() -> owned.get(id, written)).isInstanceOf(DamagedDataException.class);
            assertThat(written.size()).isZero();
        }
    }

    /** The key that anyone who has read the row knows. */
    private SecretBytes dataKey(DocumentId row) {
        return new OwnerKeyWrap(keys().wrappingKey())
                .unwrap(
                        rig.api(owned)
                                .readDocuments(List.of(row), false, 1)
                                .get(0)
                                .wrappedKey(),
                        context(row));
    }

    private String context(DocumentId row) {
        return KeyWrap.context(keys().profile().id(), row);
    }

    private CollectionKeys keys() {
        return CollectionKeys.open(
                rig.keyring.load(), owned.name(), rig.api(owned).details().sealedKeys());
    }

    private CollectionApi herRoutes() {
        SecretBytes token = SignedGrant.verify(grant.encode()).open(eve.load()).token();
        return new CollectionApi(
                new Connection(rig.address(), token, ConnectionOptions.defaults()), owned.name(), null);
    }
}
