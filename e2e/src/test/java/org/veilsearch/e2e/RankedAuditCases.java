package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.e2e.RankedTest.TOP;
import static org.veilsearch.testing.WithRig.file;
import static org.veilsearch.testing.WithRig.files;
import static org.veilsearch.testing.WithRig.rig;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.testing.Rig;

/** The owner's audit finds the indexes of senders who cheat. {@link RankedTest} runs these on its service. */
abstract class RankedAuditCases {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"RANKED", "RANKED_PAILLIER"})
    void aSenderCannotHideItsNeighboursWithNegativeCounters(Scheme scheme) throws IOException {
        DocumentCollection inbox = rig.create(scheme);
        Invitation invitation = inbox.access().invite("");
        // Enough documents that the search starts at sums, and would prune the neighbours' branch.
        invitation.sendAll(files(scheme == Scheme.RANKED ? 300 : 17, "oil"), AddOptions.defaults());
        invitation.send(file("neighbour", "fraud fraud fraud"));
        SenderKey key = Inboxes.senderKey(inbox);
        IndexKey indexKey = IndexKey.decode(key.publicKey());
        int[] counters = new int[indexKey.shape().counters()];
        counters[indexKey.shape().position(key.hash("fraud"))] = -3;
        byte[] negative = indexKey.encrypt(counters, SecretBytes.random(32));
        String cheat = sendWithIndex(inbox, invitation, negative);

        List<Long> audited = new ArrayList<>();
        SearchResult result = inbox.search("fraud", TOP.withAuditListener((done, total) -> audited.add(done)));
        assertThat(Rig.names(result)).containsExactly("neighbour");
        assertThat(result.setAside())
                .singleElement()
                .asString()
                .startsWith(cheat)
                .contains("index is not what its record says");
        assertThat(audited).startsWith(0L).endsWith(inbox.list().total());
        assertThat(inbox.verify().problems()).singleElement().asString().startsWith(cheat);

        inbox.remove(List.of(cheat));
        assertThat(inbox.search("fraud", TOP.withAuditListener((done, total) -> audited.clear()))
                        .setAside())
                .isEmpty();
        assertThat(audited).as("nothing is audited twice").isNotEmpty();
        assertThatThrownBy(() -> sendWithIndex(inbox, invitation, Arrays.copyOf(negative, 999)))
                .hasMessageContaining("damaged");
        inbox.drop();
    }

    @Test
    void anAuditDoesNotCarryOverToAnotherHistory() throws IOException {
        DocumentCollection inbox = createAcceptingRollback();
        Invitation invitation = inbox.access().invite("");
        Path backup = folder.resolve("backup");
        rig.copyFilesTo(backup);
        invitation.sendAll(files(2, "gas"), AddOptions.defaults());
        assertThat(Rig.find(inbox, "gas")).hasSize(2);
        rig.putFilesBack(backup);
        String cheat = sendWithEmptyIndex(inbox, invitation);
        assertThat(inbox.search("gas").setAside()).singleElement().asString().startsWith(cheat);
    }

    @Test
    void aCheatThatARestoreRevivesIsAuditedAfterAll() throws IOException {
        DocumentCollection inbox = createAcceptingRollback();
        Invitation invitation = inbox.access().invite("");
        String cheat = sendWithEmptyIndex(inbox, invitation);
        invitation.send(file("honest", "gas"));
        Path backup = folder.resolve("backup");
        rig.copyFilesTo(backup);
        inbox.remove(List.of(cheat));
        assertThat(inbox.search("gas").setAside()).isEmpty();
        rig.putFilesBack(backup);
        assertThat(inbox.search("gas").setAside()).singleElement().asString().startsWith(cheat);
    }

    @Test
    void aRepeatedSeedFailsTheAudit() {
        DocumentCollection inbox = rig.create(Scheme.RANKED);
        AtomicReference<Tags> once = new AtomicReference<>();
        for (String name : List.of("first", "second")) {
            Inboxes.upload(
                    inbox,
                    Inboxes.read(file(name, "gas"), null),
                    Origin.OWNER,
                    Origin.OWNER.sender(),
                    tags -> once.updateAndGet(earlier -> earlier == null ? tags : earlier),
                    terms -> terms);
        }

        assertThat(Rig.find(inbox, "gas")).containsExactly("first");
        assertThat(inbox.search("gas").setAside()).hasSize(1);
    }

    private static DocumentCollection createAcceptingRollback() {
        return rig.builder(rig.tap.address())
                .acceptRollback(true)
                .build()
                .create(rig.newName(), Rig.defaults(Scheme.RANKED));
    }

    private static String sendWithEmptyIndex(DocumentCollection inbox, Invitation invitation) throws IOException {
        IndexKey key = IndexKey.decode(Inboxes.senderKey(inbox).publicKey());
        return sendWithIndex(inbox, invitation, key.encrypt(new int[key.shape().counters()], SecretBytes.random(32)));
    }

    /** A sender's real record, with this index in place of its own. It gets the id by arriving again once the first is gone. */
    private static String sendWithIndex(DocumentCollection inbox, Invitation invitation, byte[] index)
            throws IOException {
        rig.tap.reset();
        String id = invitation.send(file("innocent", "weather"));
        InputStream body =
                new ByteArrayInputStream(rig.tap.to("POST documents").get(0).body());
        DocumentUpload real = DocumentUpload.decode(Frames.read(body));
        byte[] original = body.readAllBytes();
        inbox.remove(List.of(id));
        rig.maintainAfter(Duration.ofHours(2));
        DocumentUpload forged = new DocumentUpload(
                id, real.wrappedKey(), new byte[0], real.record(), real.text(), List.of(index), original.length);
        Inboxes.append(rig, inbox, forged, original);
        return id;
    }
}
