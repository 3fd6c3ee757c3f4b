package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Inboxes: keywords, boolean queries, senders who misbehave, and absorbing. */
class InboxTest extends WithRig {
    private final DocumentCollection inbox =
            rig.create(CollectionOptions.of(Scheme.PEKS).withKeywords(4).withWatchWords(List.of("fraud")));
    private final Invitation invitation =
            Invitation.decode(inbox.access().invite("branch office").encode());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gas                                | a b
            gas price                          | a
            gas OR oil                         | a b c
            gas -price                         | b
            -gas                               | c
            (gas OR oil) from:ann@example.org  | a c
            from:example.net                   | b
            subject:oil                        | c
            price OR matter:M-1                | a c
            gas before:2002                    | a
            fraud                              | c
            q3-report                          | b
            crowded                            | b c
            -crowded                           | a
            "q3 report" OR "price gas"         | b
            pri* OR fraut~1                    | a c
            ann                                | a c
            """)
    void answersBooleanQueriesOverKeywordsAndFields(String query, String expected) {
        invitation.send(Document.named("a")
                .title("Gas price")
                .field("from", "ann@example.org")
                .date(Instant.parse("2001-05-01T00:00:00Z"))
                .build());
        invitation.send(Document.named("b")
                .title("Gas")
                .field("from", "bob@example.net")
                .keyword("q3-report")
                .text("crowded")
                .build());
        invitation.send(Document.named("c")
                .title("Oil")
                .field("from", "ann@example.org")
                .field("matter", "M-1")
                .text("ore ore crowded fraud")
                .build());
        assertThat(Rig.find(inbox, query))
                .containsExactlyInAnyOrder(expected == null ? new String[0] : expected.split(" ", -1));
    }

    @Test
    void namesASchemeForFreeText() {
        assertThatThrownBy(() -> inbox.search(Query.any("natural gas")))
                .isInstanceOf(UnsupportedQueryException.class)
                .hasMessageContaining("compact");
    }

    @Test
    void aDocumentWithMoreTermsThanAnyInboxTakesKeepsItsFieldsAndKeywordsWithAWarning() {
        DocumentCollection whole = rig.create(Scheme.PEKS);
        String text = IntStream.range(0, 9000).mapToObj(i -> "w" + i).collect(Collectors.joining(" "));
        AddReport report = whole.addAll(List.of(
                Document.named("long")
                        .text(text + " w8999")
                        .keyword("given")
                        .field("matter", "m1")
                        .build(),
                file("short", "w8500")));

        assertThat(report.warnings()).singleElement().asString().contains("'long' has over 8,192");
        assertThat(Rig.find(whole, "given matter:m1 w8999 w0 w8000")).containsExactly("long");
        assertThat(Rig.find(whole, "w8500")).containsExactly("short");
        assertThat(Rig.find(whole, "-w8500")).isEmpty();
        assertThat(whole.verify().problems()).isEmpty();
    }

    @Test
    void stampsDocumentsAndNeverLetsASenderReplace() {
        Document document = file("a", "gas");
        inbox.add(document);
        invitation.sendAll(List.of(document, document), AddOptions.defaults().withReplaceByName(true));
        assertThat(inbox.search("gas").hits())
                .allMatch(hit -> hit.document().arrivedAt().isPresent())
                .extracting(hit -> hit.document().invitation().orElse("owner"))
                .containsExactlyInAnyOrder("owner", "branch office", "branch office");
    }

    @Test
    void tooManyKeywordsFailThatDocumentAlone() {
        AddReport report = invitation.sendAll(
                List.of(Document.named("many").keyword("a b c d e").build(), file("a", "gas")), AddOptions.defaults());
        assertThat(report.failures())
                .singleElement()
                .satisfies(
                        failure -> assertThat(failure.problem().orElseThrow()).contains("takes 4"));
        assertThat(Rig.names(inbox.list())).containsExactly("a");
    }

    @Test
    void aNegatedWordIsNeverSent() {
        inbox.search("gas -oil");
        assertThat(PeksSearch.decodeRequest(
                        rig.tap.to("POST search/peks").get(0).body()))
                .as("gas as a word, as a sender and as a recipient")
                .hasSize(3);
    }

    @Test
    void aCancelledInvitationSendsNothingMore() {
        invitation.send(file("a", "gas"));
        inbox.access().withdrawToken(inbox.access().tokens().get(0).id());
        assertThatThrownBy(() -> invitation.send(file("b", "gas"))).hasMessageContaining("was cancelled");
        assertThat(Rig.find(inbox, "gas")).containsExactly("a");
    }

    @Test
    void anAlteredInvitationIsRefused() {
        byte[] encoded = invitation.encode().expose();
        for (int at = 0; at < encoded.length; at += 97) {
            SecretBytes altered = SecretBytes.copyOf(Damage.flipped(encoded, at));
            assertThatThrownBy(() -> Invitation.decode(altered)).isInstanceOf(DamagedDataException.class);
        }
    }

    @Test
    void aSendersJunkIsSetAsideAndFailsNothing() throws IOException {
        invitation.send(file("honest", "gas"));
        List<byte[]> gasTags = sent(0).tags();
        DocumentCollection archive = rig.create(Scheme.COMPACT);

        // A real document under another's tags, which it gets by arriving again after its first copy is gone.
        String liar = invitation.send(file("liar", "oil"));
        DocumentUpload real = sent(1);
        inbox.remove(List.of(liar));
        rig.reclaimEverything();
        append(inbox, new DocumentUpload(liar, real.wrappedKey(), new byte[0], real.record(), real.text(), gasTags, 0));
        append(
                inbox,
                new DocumentUpload(
                        Ids.random(), real.wrappedKey(), new byte[0], real.record(), real.text(), gasTags, 0));
        append(inbox, new DocumentUpload(Ids.random(), new byte[0], new byte[0], new byte[0], new byte[0], gasTags, 0));
        append(
                inbox,
                new DocumentUpload(
                        Ids.random(),
                        Arrays.copyOf(Arrays.copyOf(real.wrappedKey(), 10), real.wrappedKey().length),
                        new byte[0],
                        real.record(),
                        real.text(),
                        gasTags,
                        0));

        SearchResult result = inbox.search("gas");
        assertThat(Rig.names(result)).containsExactly("honest");
        assertThat(result.setAside()).hasSize(4);
        assertThat(inbox.list().setAside()).hasSize(3);
        assertThat(inbox.verify().problems()).hasSize(4);
        assertThat(inbox.export(folder).documents()).isOne();

        AddReport absorbed = archive.absorbAndRemove(inbox, AddOptions.defaults());
        assertThat(absorbed.count(AddOutcome.Status.ADDED)).isOne();
        assertThat(absorbed.failures()).hasSize(4);
        inbox.remove(
                result.setAside().stream().map(line -> line.substring(0, 32)).toList());
        assertThat(inbox.verify().problems()).isEmpty();
    }

    @Test
    void aDryRunOfAbsorbingChangesNeitherCollectionAndARealOneTakesTheOptionsFields() {
        invitation.send(file("a", "gas"));
        DocumentCollection archive = rig.create(Scheme.COMPACT);
        AddOptions first = AddOptions.defaults().withField("case", "1");

        assertThat(archive.absorbAndRemove(inbox, first.withDryRun(true)).count(AddOutcome.Status.ADDED))
                .isOne();
        assertThat(archive.list().total()).isZero();
        assertThat(inbox.list().total()).isOne();

        archive.absorb(inbox, first);
        assertThat(archive.absorbAndRemove(inbox, first.withField("case", "2")).count(AddOutcome.Status.UPDATED))
                .isOne();
        assertThat(archive.find("a").fields()).containsEntry("case", List.of("1", "2"));
        assertThat(inbox.list().total()).isZero();
    }

    @Test
    void absorbingCopiesOnceReplacesNothingAndMakesEveryWordSearchable() {
        byte[] large = new byte[3 << 20];
        new Random(1).nextBytes(large);
        invitation.send(Document.named("a")
                .text("one one two two six six ten ten rare")
                .original(large)
                .build());
        DocumentCollection archive = rig.create(Scheme.COMPACT);
        archive.add(file("a", "mine"));
        assertThat(Rig.find(inbox, "rare")).isEmpty();

        assertThat(archive.absorb(inbox, AddOptions.defaults().withReplaceByName(true))
                        .count(AddOutcome.Status.ADDED))
                .isOne();
        assertThat(inbox.list().total()).isOne();
        assertThat(archive.absorbAndRemove(inbox, AddOptions.defaults()).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        assertThat(inbox.list().total()).isZero();
        assertThat(archive.list().total()).isEqualTo(2);
        assertThat(Arrays.equals(
                        Rig.original(
                                archive,
                                archive.search("rare").hits().get(0).document().id()),
                        large))
                .isTrue();
    }

    @Test
    void theServiceCanSendNoDocumentAndASenderNoneUnderAnothersId() throws IOException {
        String id = invitation.send(file("a", "gas"));
        DocumentUpload first = sent(0);
        OwnerAccess owner = Inboxes.accessOf(inbox).owner();
        String context = owner.profile().id() + "/" + id;
        SecretBytes dataKey =
                owner.opener().open(first.wrappedKey(), context, first.record()).dataKey();
        SecretBytes sendersSecret = Inboxes.senderKey(inbox).sendersSecret();
        SealedFormat record = new SealedFormat(new Format("DREC", 3, "record"), 1024);
        byte[] content = record.open(dataKey, context, first.record(), in -> in.raw(in.remaining()));
        BiFunction<SecretBytes, SecretBytes, SearchResult> listWith = (key, secret) -> {
            byte[] sealed = record.seal(key, context, out -> out.raw(content));
            byte[] reply = new DocumentReply(
                            DocumentReply.State.INTACT,
                            1,
                            "",
                            new byte[0],
                            InboxKeyWrap.to(owner.epochs().current(), secret, owner.keys()::keyOf)
                                    .wrap(new DocumentWrap.Subject(key, context, sealed, List.of(), Origin.OWNER)),
                            sealed,
                            new byte[0])
                    .encode();
            rig.tap.answer("POST documents/read", new Encoder().bytes(reply).finish());
            return rig.client().open(inbox.name()).list();
        };

        assertThat(Rig.names(listWith.apply(dataKey, sendersSecret))).containsExactly("a");
        assertThat(listWith.apply(dataKey, SecretBytes.random(32)).hits()).isEmpty();
        assertThat(listWith.apply(SecretBytes.random(32), sendersSecret).hits()).isEmpty();
    }

    /** Only an invitation of release 1 can put another text beside a record. */
    @Test
    void aSenderCannotReplaceAnAbsorbedDocumentOrForgeItsStamp() throws IOException {
        DocumentCollection old =
                Inboxes.ofFirstFormat(rig, CollectionOptions.of(Scheme.PEKS).withKeywords(4));
        Invitation sender = Inboxes.firstInvitation(rig, old, "branch office");
        DocumentCollection archive = rig.create(Scheme.COMPACT);
        String id = sender.send(Document.named("a")
                .text("confession")
                .field("invitation", "head office")
                .build());
        DocumentUpload first = sent(0);
        archive.absorbAndRemove(old, AddOptions.defaults());
        rig.reclaimEverything();
        OwnerAccess owner = Inboxes.accessOf(old).owner();
        String context = owner.profile().id() + "/" + id;
        SecretBytes dataKey =
                owner.opener().open(first.wrappedKey(), context, first.record()).dataKey();
        byte[] text = new SealedFormat("DTXT", "text", 1024).seal(dataKey, context, out -> out.string("denial"));
        byte[] body = rig.tap.to("POST documents").get(0).body();
        byte[] original = Arrays.copyOfRange(body, body.length - (int) first.originalLength(), body.length);
        DocumentUpload again = new DocumentUpload(
                id, first.wrappedKey(), new byte[0], first.record(), text, first.tags(), original.length);
        append(old, again, original);

        assertThat(archive.absorbAndRemove(old, AddOptions.defaults()).count(AddOutcome.Status.ADDED))
                .isOne();
        assertThat(Rig.find(archive, "confession invitation:\"branch office\"")).hasSize(1);
        assertThat(Rig.find(archive, "invitation:\"head office\"")).isEmpty();

        // An original that claims a later format fails only its own document.
        rig.reclaimEverything();
        original[4] = 2;
        original[5] = ~2;
        append(old, again, original);
        sender.send(file("b", "gas"));
        AddReport report = archive.absorb(old, AddOptions.defaults());
        assertThat(report.count(AddOutcome.Status.ADDED)).isOne();
        assertThat(report.failures()).hasSize(1);
    }

    @Test
    void movingKeepsADocumentWhoseEarlierCopyIsDamaged() throws IOException {
        DocumentCollection archive = rig.create(Scheme.COMPACT);
        invitation.send(file("a", "gas"));
        Files.delete(Rig.ofKind("DREC", rig.blobsOf(() -> archive.absorb(inbox, AddOptions.defaults()))));
        assertThat(archive.absorbAndRemove(inbox, AddOptions.defaults()).failures())
                .hasSize(1);
        assertThat(Rig.original(inbox, "a")).asString(UTF_8).isEqualTo("gas");
    }

    @Test
    void anInterruptedReplacementIsFinishedByTheNextAdd() {
        inbox.add(file("a", "old"));
        rig.tap.rewrite("POST documents", answer -> null);
        assertThatThrownBy(() -> inbox.add(file("a", "new"))).isInstanceOf(ServiceException.class);
        rig.tap.reset();
        assertThat(inbox.list().total()).isEqualTo(2);
        assertThat(inbox.addAll(List.of(file("a", "new"))).count(AddOutcome.Status.UNCHANGED))
                .isOne();
        assertThat(Rig.original(inbox, "a")).asString(UTF_8).isEqualTo("new");
    }

    @Test
    void removingItsDocumentsGetsRidOfADamagedPackOfTags() throws IOException {
        Files.delete(Rig.ofKind("MWPA", rig.blobsOf(() -> invitation.send(file("a", "gas")))));
        invitation.send(file("b", "gas"));
        assertThatThrownBy(() -> inbox.search("gas")).isInstanceOf(DamagedDataException.class);
        inbox.remove(List.of(inbox.find("a").id()));
        inbox.purge();
        assertThat(Rig.find(inbox, "gas")).containsExactly("b");
    }

    private static DocumentUpload sent(int number) throws IOException {
        return DocumentUpload.decode(Frames.read(new ByteArrayInputStream(
                rig.tap.to("POST documents").get(number).body())));
    }

    private static void append(DocumentCollection inbox, DocumentUpload document, byte... original) {
        byte[] frame = document.encode();
        rig.api(inbox).addDocuments(1, 1, null, Body.binary(Frames.length(frame) + original.length, out -> {
            Frames.write(out, frame);
            out.write(original);
        }));
    }
}
