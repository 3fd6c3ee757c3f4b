package org.veilsearch.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;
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
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.testing.Damage;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.WithRig;

/** Inboxes: keywords, boolean queries, invitations and absorbing. */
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

    @Nested
    class ForgedDocuments extends ForgedDocumentCases {
        ForgedDocuments() {
            super(inbox, invitation);
        }
    }
}
