package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.veilsearch.testing.WithRig.file;
import static org.veilsearch.testing.WithRig.rig;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentReply;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.testing.Rig;

/** Documents that a sender or the service has made up. {@link InboxTest} runs these on its service and its inbox. */
abstract class ForgedDocumentCases {
    private final DocumentCollection inbox;
    private final Invitation invitation;

    @TempDir
    Path folder;

    ForgedDocumentCases(DocumentCollection inbox, Invitation invitation) {
        this.inbox = inbox;
        this.invitation = invitation;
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
        Inboxes.append(
                rig,
                inbox,
                new DocumentUpload(liar, real.wrappedKey(), new byte[0], real.record(), real.text(), gasTags, 0));
        Inboxes.append(
                rig,
                inbox,
                new DocumentUpload(
                        Ids.random(), real.wrappedKey(), new byte[0], real.record(), real.text(), gasTags, 0));
        Inboxes.append(
                rig,
                inbox,
                new DocumentUpload(Ids.random(), new byte[0], new byte[0], new byte[0], new byte[0], gasTags, 0));
        Inboxes.append(
                rig,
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
        Inboxes.append(rig, old, again, original);

        assertThat(archive.absorbAndRemove(old, AddOptions.defaults()).count(AddOutcome.Status.ADDED))
                .isOne();
        assertThat(Rig.find(archive, "confession invitation:\"branch office\"")).hasSize(1);
        assertThat(Rig.find(archive, "invitation:\"head office\"")).isEmpty();

        // An original that claims a later format fails only its own document.
        rig.reclaimEverything();
        original[4] = 2;
        original[5] = ~2;
        Inboxes.append(rig, old, again, original);
        sender.send(file("b", "gas"));
        AddReport report = archive.absorb(old, AddOptions.defaults());
        assertThat(report.count(AddOutcome.Status.ADDED)).isOne();
        assertThat(report.failures()).hasSize(1);
    }

    private static DocumentUpload sent(int number) {
        return Rig.firstUpload(rig.tap.to("POST documents").get(number));
    }
}
