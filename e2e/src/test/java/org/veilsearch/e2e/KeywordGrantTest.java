package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.peks.WrapPublicKey;
import org.veilsearch.peks.WrapUserKey;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentKeys;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentUpdate;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Keyring;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.InboxApi;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.KeyWrap;
import org.veilsearch.sdk.internal.keys.KeywordWraps;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Grants of a PEKS inbox, which keys hold to their keywords whatever the service does. */
class KeywordGrantTest extends WithRig {
    private static final Origin.Sender SENDER = new Origin.Sender(SentBy.INVITATION, "id", "label");

    private final DocumentCollection inbox = rig.createShareable(Scheme.PEKS);
    private final Invitation invitation = inbox.access().invite("branch");
    private final Keyring bob = Keyring.generate();

    @Test
    void withTheWholeStoreARecipientOpensExactlyItsWordsDocumentsAndNoneAfterItsRevocation() {
        Random random = new Random(20);
        List<String> words = List.of("gas", "oil", "coal", "wind", "sun", "tide");
        Map<String, String> texts = new HashMap<>();
        for (int i = 0; i < 30; i++) {
            String text = words.stream().filter(word -> random.nextInt(4) == 0).collect(Collectors.joining(" "));
            texts.put(invitation.send(file("d" + i, text)), text);
        }
        List<String> granted = texts.keySet().stream()
                .filter(id -> texts.get(id).matches(".*(gas|wind).*"))
                .toList();
        assertThat(granted).hasSizeBetween(5, 25);
        assertThat(inbox.access().countShared(keywords("gas", "wind"))).isEqualTo(granted.size());
        DocumentWrap.Opener revoked =
                Inboxes.accessOf(share(bob, "gas", "wind")).opener();
        DocumentCollection kept = share(Keyring.generate(), "gas");
        assertThat(openedBy(revoked, 1)).containsExactlyInAnyOrderElementsOf(granted);
        OwnerAccess owner = Inboxes.accessOf(inbox).owner();
        Map<String, WrapUserKey> oldKeys = owner.kind()
                .keywordKeys(owner, List.of("gas", "wind"), owner.epochs().current());
        assertThat(openedBy(withKeys(oldKeys, owner.epochs().current()), 1)).hasSameSizeAs(granted);

        inbox.access().revoke(Identity.of(bob).fingerprint());
        String later = invitation.send(file("later", "gas wind"));

        // Each wrap is labelled as one of the first epoch, so that the old keys are tried on it.
        assertThat(openedBy(revoked, 1)).isEmpty();
        assertThat(openedBy(withKeys(oldKeys, owner.epochs().refresh()), 2)).isEmpty();
        assertThat(openedBy(Inboxes.accessOf(kept).opener(), 2))
                .contains(later)
                .hasSize(1
                        + (int) texts.values().stream()
                                .filter(text -> text.contains("gas"))
                                .count());
        assertThat(Rig.original(kept, "later")).asString(UTF_8).isEqualTo("gas wind");
        assertThat(inbox.verify().problems()).isEmpty();
    }

    @Test
    void noNameAndNoKeywordsKeyReachesTheService() {
        invitation.send(file("a", "gas"));
        assertThat(Rig.find(share(bob, "gas"), "gas")).containsExactly("a");
        OwnerAccess owner = Inboxes.accessOf(inbox).owner();
        Epoch epoch = owner.epochs().current();
        SecretBytes name = Inboxes.senderKey(inbox).grantName(epoch.id(), "gas");
        byte[] key = owner.keys().grantKey(epoch).extract(name).encode().expose();
        String sent = rig.tap.exchanges.stream()
                .map(each -> new String(each.body(), ISO_8859_1))
                .collect(Collectors.joining());
        // JSON carries bytes in Base64.
        String decoded = Pattern.compile("\"([A-Za-z0-9+/]{40,}+={0,2})\"")
                .matcher(sent)
                .results()
                .map(found -> new String(Base64.getDecoder().decode(found.group(1)), ISO_8859_1))
                .collect(Collectors.joining());

        assertThat(decoded).contains("MWTD", "GRKW");
        for (byte[] secret : List.of(
                name.expose(),
                Arrays.copyOfRange(key, 100, 132),
                Inboxes.senderKey(inbox).salt().expose())) {
            assertThat((sent + decoded).contains(new String(secret, ISO_8859_1)))
                    .isFalse();
        }
    }

    @Test
    void aHitNeedsTheSearchedWordsOwnKeyAndVerifyFindsWhatASenderLeftOut() {
        DocumentCollection shared = share(bob, "gas", "oil");
        Origin origin = new Origin(SENDER, "", 0, 0);
        // This is all that another recipient of oil could make up, with the service's help.
        Inboxes.upload(
                inbox,
                Inboxes.read(file("forged", "gas oil"), null),
                origin,
                SENDER,
                tags -> tags,
                terms -> List.of("oil"));
        Inboxes.upload(
                inbox,
                Inboxes.read(file("short", "coal wind"), null),
                origin,
                SENDER,
                tags -> new Tags(
                        tags.terms().stream()
                                .filter(term -> !term.equals("wind"))
                                .toList(),
                        tags.notes(),
                        tags.encrypted()),
                terms -> terms);

        assertThat(Rig.find(shared, "oil")).containsExactly("forged");
        assertThat(shared.search("gas").hits()).isEmpty();
        assertThat(shared.search("gas").setAside()).singleElement().asString().contains("whose key does not open it");
        assertThat(inbox.verify().problems())
                .hasSize(2)
                .anyMatch(line -> line.contains("(forged): its wrap is not"))
                .anyMatch(line -> line.contains("(short): its sender left out"));

        inbox.access().rotate();
        inbox.access().addKeywords(inbox.find("short").id(), List.of("wind"));
        assertThat(Rig.find(shared, "gas")).containsExactly("forged");
        assertThat(inbox.verify().problems()).isEmpty();
    }

    @Test
    void knowingTheDataKeyAltersNoPartOfADocument() throws IOException {
        DocumentId id = new DocumentId(invitation.send(file("a", "gas is dear")));
        DocumentCollection shared = share(bob, "gas");
        DocumentWrap.Subject known = Inboxes.accessOf(shared).reader().read(id).subject();
        byte[] text = new SealedFormat("DTXT", "text", 1024)
                .seal(known.dataKey(), known.context(), out -> out.string("gas is free"));
        SealedFormat records = new SealedFormat(new Format("DREC", 3, "record"), 1024);
        byte[] content =
                records.open(known.dataKey(), known.context(), known.sealedRecord(), in -> in.raw(in.remaining()));
        byte[] record = records.seal(known.dataKey(), known.context(), out -> out.raw(content));

        for (DocumentCollection reader : List.of(inbox, shared)) {
            rig.tap.reset();
            // The client then has the key in its memory, which must not vouch for another record.
            assertThat(Rig.find(reader, "gas")).containsExactly("a");
            rig.tap.reset();
            assertThat(reader.read(id.hex()).text()).isEqualTo("gas is dear");
            DocumentReply real = DocumentReply.decode(Frames.read(new ByteArrayInputStream(
                    rig.tap.to("POST documents/read").get(0).answer())));
            for (byte[][] parts : new byte[][][] {{real.record(), text}, {record, real.text()}}) {
                byte[] reply = new DocumentReply(
                                real.state(), 1, "", new byte[0], real.wrappedKey(), parts[0], parts[1])
                        .encode();
                rig.tap.reset();
                rig.tap.answer("POST documents/read", new Encoder().bytes(reply).finish());
                assertThatThrownBy(() -> reader.read(id.hex())).isInstanceOf(DamagedDataException.class);
                rig.tap.answer("POST documents/read", new Encoder().bytes(reply).finish());
                assertThat(reader.search("\"gas is\"").hits()).isEmpty();
            }
        }
    }

    @Test
    void noByteOfAnOriginalIsReleasedBeforeAllOfItIsChecked() {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        String id =
                invitation.send(Document.named("a").text("gas").original(large).build());
        DocumentCollection shared = share(bob, "gas");
        assertThat(Arrays.equals(Rig.original(shared, id), large)).isTrue();

        rig.tap.rewrite(
                rig.tap.exchanges.get(rig.tap.exchanges.size() - 1).route(),
                answer -> Damage.flipped(answer, answer.length - 1));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThatThrownBy(() -> shared.get(id, out)).isInstanceOf(DamagedDataException.class);
        assertThat(out.size()).isZero();
    }

    @Test
    void aKeywordThatTheOwnerAddsFindsAndSharesTheSameDocument() {
        String id = invitation.send(file("a", "oil"));
        invitation.send(file("b", "audit"));
        DocumentCollection shared = share(bob, "audit", "matter:m1");
        DocumentCollection otherDevice = rig.client().open(inbox.name());
        assertThat(Rig.names(shared.list())).containsExactly("b");
        assertThat(otherDevice.list().total()).isEqualTo(2);

        // The other device comes first, and the first attempt is made again on its record.
        inbox.access().addKeywords(id, List.of("first"));
        rig.tap.beforeNext("POST documents/read", () -> otherDevice.access().addKeywords(id, List.of("audit")));
        inbox.access().addKeywords(id, List.of("matter:M1"));
        rig.reclaimEverything();

        for (DocumentCollection reader : List.of(inbox, otherDevice, shared)) {
            assertThat(Rig.find(reader, "audit")).containsExactlyInAnyOrder("a", "b");
            assertThat(Rig.find(reader, "matter:m1 oil first")).containsExactly("a");
            assertThat(Rig.original(reader, id)).asString(UTF_8).isEqualTo("oil");
            assertThat(reader.verify().problems()).isEmpty();
        }
        assertThat(inbox.find("a").invitation()).hasValue("branch");
        assertThatThrownBy(() -> inbox.access().addKeywords(id, List.of("!")))
                .hasMessageContaining("no letter or digit");
        assertThatThrownBy(() -> shared.access().addKeywords(id, List.of("x"))).hasMessageContaining("for reading");
    }

    @ParameterizedTest
    @EnumSource(names = {"COMPACT", "HXT"})
    void aKeywordThatIsAddedAfterAbsorbingReachesTheSameCopy(Scheme scheme) {
        String id = invitation.send(file("a", "oil"));
        DocumentCollection archive = rig.create(scheme);
        archive.absorb(inbox, AddOptions.defaults());
        archive.update(archive.find("a").id(), DocumentUpdate.none().withField("case", "7"));
        inbox.access().addKeywords(id, List.of("urgent"));

        AddReport second = archive.absorb(inbox, AddOptions.defaults());
        AddReport third = archive.absorb(inbox, AddOptions.defaults());

        assertThat(second.count(AddOutcome.Status.UPDATED)).isOne();
        assertThat(third.count(AddOutcome.Status.UNCHANGED)).isOne();
        assertThat(archive.list().total()).isOne();
        assertThat(Rig.find(archive, "oil urgent case:7")).containsExactly("a");
    }

    @Test
    void anAddedKeywordOfAnUnspacedScriptIsFoundByEachCharacter() {
        inbox.access().addKeywords(invitation.send(file("a", "oil")), List.of("天然气"));

        assertThat(Rig.find(inbox, "气")).containsExactly("a");
        assertThat(Rig.find(inbox, "oil -气")).isEmpty();
        assertThat(inbox.verify().problems()).isEmpty();
    }

    @Test
    void aRecipientsOtherWordsFindSendersAsTheOwnersDo() {
        invitation.send(file("a", "gas").toBuilder()
                .field("from", "Ann Lee <ann@example.org>")
                .build());
        invitation.send(file("b", "gas"));

        for (DocumentCollection reader : List.of(inbox, share(bob, "gas"))) {
            assertThat(Rig.find(reader, "gas ann")).containsExactly("a");
            assertThat(Rig.find(reader, "gas -ann")).containsExactly("b");
        }
    }

    @Test
    void verifyFindsASenderThatPadsItsListOfWordsInPlaceOfFillingIt() {
        List<String> junk =
                IntStream.range(0, Limits.KEYWORDS).mapToObj(i -> "junk" + i).toList();
        Inboxes.upload(
                inbox,
                Inboxes.read(file("padded", "fraud"), null),
                new Origin(SENDER, "", 0, 0),
                SENDER,
                tags -> new Tags(junk, new byte[0], tags.encrypted()),
                terms -> terms);

        assertThat(inbox.verify().problems()).singleElement().asString().contains("(padded): its sender left out");
    }

    @Test
    void aRecipientNeverTakesTheKeysOfAnEpochBackOnceItHasDroppedThem() {
        invitation.send(file("a", "gas"));
        DocumentCollection shared = share(bob, "gas");
        byte[] firstKeys = rig.tap.to("GET grant").get(0).answer();
        inbox.access().rotate();
        assertThat(Rig.find(shared, "gas")).containsExactly("a");

        rig.tap.answer("GET grant", firstKeys);
        assertThatThrownBy(() -> shared.search("gas")).isInstanceOf(RollbackException.class);
    }

    /** A changed client, which tries these keys as if they were this epoch's. */
    private static DocumentWrap.Opener withKeys(Map<String, WrapUserKey> keys, Epoch epoch) {
        KeywordWraps wraps = new KeywordWraps(epoch.id(), WrapPublicKey.decode(epoch.capsuleKey()));
        return (wrapped, context, record) -> wraps.open(SharedKey.decode(wrapped), context, record, keys, Set.of());
    }

    /** Gives the opener every document of the inbox, as a backup or a dishonest service would. */
    private List<String> openedBy(DocumentWrap.Opener opener, int epoch) {
        CollectionApi store = rig.api(inbox);
        List<String> opened = new ArrayList<>();
        List<DocumentKeys.Entry> wraps =
                new InboxApi(store).wraps(Rig.documentIds(store)).entries();
        assertThat(wraps).hasSameSizeAs(Rig.documentIds(store));
        for (DocumentKeys.Entry entry : wraps) {
            DocumentId id = new DocumentId(entry.id());
            byte[] record = store.readDocuments(List.of(id), false, 1).get(0).record();
            byte[] labelled = new SharedKey(epoch, SharedKey.decode(entry.key()).capsule(), new byte[0]).encode();
            try {
                opener.open(
                        labelled,
                        KeyWrap.context(Inboxes.accessOf(inbox).profile().id(), id),
                        record);
                opened.add(entry.id());
            } catch (DamagedDataException e) {
                assertThat(e).hasMessageContaining("none of this grant's keywords");
            }
        }
        return opened;
    }

    private DocumentCollection share(Keyring recipient, String... keywords) {
        return rig.accept(inbox.access().share(Identity.of(recipient), keywords(keywords)), recipient);
    }

    private static ShareOptions keywords(String... keywords) {
        return ShareOptions.defaults().withKeywords(List.of(keywords));
    }
}
