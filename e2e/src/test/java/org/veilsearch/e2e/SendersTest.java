package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.DocumentInfo;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.document.Identities;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** What the owner of any inbox knows of its senders by keys, and what it reads to know it. */
class SendersTest extends WithRig {
    @ParameterizedTest
    @EnumSource(names = {"PEKS", "RANKED"})
    void keysAndNotTheServiceSayWhoSentADocument(Scheme scheme) {
        DocumentCollection inbox = rig.create(scheme);
        inbox.add(file("own", "gas"));
        inbox.access().invite("").send(file("unlabelled", "gas"));
        inbox.access()
                .invite("branch")
                .send(Document.named("sly")
                        .text("gas")
                        .keyword("invitation:headoffice")
                        .keyword("x ＩＮＶＩＴＡＴＩＯＮ：headoffice")
                        .keyword("sent_by:owner")
                        .field("sent_by", "owner")
                        .build());
        rig.bean(Catalog.class).writeAlone("UPDATE document SET invitation = 'headoffice'");
        Origin.Sender branch = new Origin.Sender(
                SentBy.INVITATION, inbox.access().tokens().get(1).id(), "branch");
        for (Origin claimed : List.of(
                Origin.OWNER,
                Origin.UNPROVEN,
                new Origin(new Origin.Sender(SentBy.INVITATION, branch.id(), "headoffice"), "", 0, 0))) {
            Inboxes.upload(
                    inbox, Inboxes.read(file("forged", "gas"), null), claimed, branch, tags -> tags, terms -> terms);
        }

        SearchResult found = inbox.search("gas");
        assertThat(found.hits().stream()
                        .map(Hit::document)
                        .map(each -> each.name() + " " + each.sentBy().orElseThrow() + " "
                                + each.invitation().orElse("-")))
                .containsExactlyInAnyOrder(
                        "own owner -",
                        "sly invitation branch",
                        "unlabelled invitation "
                                + inbox.access().tokens().get(0).id());
        assertThat(found.setAside()).hasSize(3);
        assertThat(inbox.find("sly").fields()).isEmpty();

        DocumentCollection archive = rig.create(Scheme.COMPACT);
        archive.absorb(inbox, AddOptions.defaults());
        for (DocumentCollection searched : scheme == Scheme.PEKS ? List.of(archive, inbox) : List.of(archive)) {
            assertThat(Rig.find(searched, "invitation:headoffice")).isEmpty();
            assertThat(Rig.find(searched, "invitation:branch headoffice")).containsExactly("sly");
            assertThat(Rig.find(searched, "sent_by:owner")).containsExactly("own");
        }
    }

    @Test
    void exportsAndEarlierVersionsDoNotRepeatWhoASenderClaimsToBe() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        String id = inbox.access()
                .invite("branch")
                .send(Document.named("sly")
                        .text("gas")
                        .field("sent_by", "owner")
                        .field("matter", "acme")
                        .build());

        inbox.export(Query.parse("gas"), folder.resolve("hits"));
        Path archive = folder.resolve("hits.zip");
        try (OutputStream out = Files.newOutputStream(archive)) {
            inbox.exportAsZip(List.of(id), out);
        }
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            assertThat(List.of(folder.resolve("hits/manifest.csv"), zip.getPath("manifest.csv")))
                    .allSatisfy(manifest -> assertThat(Files.readString(manifest))
                            .contains("acme")
                            .doesNotContain("sent_by"));
        }

        inbox.addAll(List.of(file("sly", "oil")), AddOptions.defaults().withReplaceByName(true));
        DocumentInfo earlier = inbox.findVersion(id).orElseThrow().document();
        assertThat(earlier.fields()).containsOnlyKeys("matter");
        assertThat(earlier.invitation()).contains("branch");
    }

    /** A sender who is also a recipient sees the identities in the owner's records, and can copy them. */
    @Test
    void aSenderCannotDisplaceTheOwnersDocument() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        String own = inbox.add(file("a", "mine"));
        Identities copied =
                new Identities(Inboxes.accessOf(inbox).owner().keys().identityKey());
        for (Origin origin :
                List.of(new Origin(new Origin.Sender(SentBy.INVITATION, "id", "branch"), "", 0, 0), Origin.UNPROVEN)) {
            Inboxes.upload(
                    inbox,
                    Inboxes.read(file("a", "theirs"), copied),
                    origin,
                    origin.sender(),
                    tags -> tags,
                    terms -> terms);
        }

        assertThat(inbox.findBySource("/files/a").orElseThrow().id()).isEqualTo(own);
        assertThat(inbox.add(file("a", "mine"))).isEqualTo(own);
        assertThat(inbox.versions()).isEmpty();
        assertThat(inbox.list().hits())
                .hasSize(3)
                .filteredOn(hit -> hit.document().source().isPresent())
                .hasSize(1);
    }

    @Test
    void theOwnerSeesAGapWhereTheServiceWithholdsADocumentAndNowhereElse() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        SecretBytes encoded = inbox.access().invite("branch").encode();
        Function<String, String> send =
                name -> Invitation.decode(encoded).withStateFolder(folder).send(file(name, "gas"));
        String removed = send.apply("removed");
        // An upload that fails after it has borrowed its number must give that back.
        Document changing = Document.named("changing")
                .original(() ->
                        new ByteArrayInputStream(SecretBytes.random(2 << 20).expose()))
                .build();
        assertThatThrownBy(
                        () -> Invitation.decode(encoded).withStateFolder(folder).send(changing))
                .hasMessageContaining("changed while");
        Invitation.decode(encoded).withStateFolder(folder).sendAll(files(300, "oil"), AddOptions.defaults());
        inbox.remove(List.of(removed));
        assertThat(rig.client().open(inbox.name()).list().notes()).isEmpty();

        String withheld = send.apply("withheld");
        assertThat(send.apply("last")).isNotEqualTo(withheld);
        rig.bean(Catalog.class).writeAlone("DELETE FROM document WHERE id = ?", withheld);

        String gap = "lacks at least 1 of the documents that the invitation 'branch' has numbered";
        assertThat(inbox.list().notes()).singleElement().asString().contains(gap);
        assertThat(rig.client().open(inbox.name()).verify().problems())
                .singleElement()
                .asString()
                .contains(gap);
        assertThat(rig.create(Scheme.COMPACT)
                        .absorb(inbox, AddOptions.defaults())
                        .warnings())
                .singleElement()
                .asString()
                .contains(gap);
    }

    @Test
    void aSenderThatClaimsAHugeNumberCostsTheOwnerLittle() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        Origin.Sender sender = new Origin.Sender(SentBy.INVITATION, "id", "branch");
        Inboxes.upload(
                inbox,
                Inboxes.read(file("a", "gas"), null),
                new Origin(sender, Ids.random(), 1L << 40, 1L << 40),
                sender,
                tags -> tags,
                terms -> terms);

        assertThat(inbox.list().notes()).singleElement().asString().contains("at least 64");
    }

    @Test
    void anAnonymousSenderLeavesOutNamesAndTimesAndKeepsNoNote() {
        DocumentCollection inbox = rig.create(Scheme.PEKS);
        inbox.access()
                .invite("tips")
                .withStateFolder(folder)
                .withAnonymity(true)
                .send(Document.named("ann/Ann's notes.TXT")
                        .text("gas")
                        .date(Instant.parse("2001-05-01T10:11:12Z"))
                        .build());

        DocumentInfo sent = inbox.search("gas").hits().get(0).document();
        assertThat(sent.name()).isEqualTo("document-1.txt");
        assertThat(sent.date())
                .isAfter(Instant.now().minus(Duration.ofHours(25)))
                .isEqualTo(sent.date().truncatedTo(ChronoUnit.DAYS));
        assertThat(Rig.find(inbox, "ann OR notes")).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theAuditLogHasNoSendersAddress() throws IOException {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        Invitation invitation = inbox.access().invite("quiet sender");
        invitation.send(file("a", "gas"));
        inbox.access().withdrawToken(inbox.access().tokens().get(0).id());
        assertThatThrownBy(() -> invitation.send(file("b", "gas"))).hasMessageContaining("cancelled");
        // A line is written just after its answer, and stopping waits for it.
        rig.whileStopped(() -> {});

        List<String> lines = new ArrayList<>();
        for (Path log : Rig.files(rig.data)) {
            lines.addAll(log.toString().contains("audit") ? Files.readAllLines(log) : List.of());
        }
        assertThat(lines.stream().filter(line -> line.contains("quiet sender") || line.contains("\"status\":401")))
                .hasSize(3)
                .allMatch(line -> line.contains("\"from\":\"\""));
        assertThat(lines).anyMatch(line -> line.contains("\"admin\"") && line.contains("127.0.0.1"));
    }

    @Test
    void listingFindingByNameAndAddingReadOnlyWhatIsNew() throws IOException {
        String name = rig.create(Scheme.RANKED).name();
        Supplier<DocumentCollection> nextRun =
                () -> rig.builder(rig.tap.address()).stateFolder(folder).build().open(name);
        Invitation invitation = nextRun.get().access().invite("branch");
        invitation.sendAll(files(20, "gas"), AddOptions.defaults());
        nextRun.get().list();
        String fresh = invitation.send(file("fresh", "oil"));
        rig.tap.reset();

        assertThat(nextRun.get().list().total()).isEqualTo(21);
        assertThat(nextRun.get().find("f7").invitation()).hasValue("branch");
        nextRun.get().add(file("own", "coal"));
        assertThat(Inboxes.idsRead(rig.tap)).containsExactly(fresh);

        for (Path cached : Rig.files(folder.resolve("cache"))) {
            assertThat(Files.readString(cached, ISO_8859_1)).doesNotContain("fresh", "branch");
            Files.write(cached, Damage.flipped(Files.readAllBytes(cached), 40));
        }
        assertThat(nextRun.get().list().total()).isEqualTo(22);
    }
}
