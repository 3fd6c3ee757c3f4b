package org.veilsearch.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.DocumentRequest;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.Frames;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.CollectionOptions;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.collection.BaseCollection;
import org.veilsearch.sdk.internal.document.History;
import org.veilsearch.sdk.internal.document.Identities;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Tags;
import org.veilsearch.sdk.internal.document.Uploader;
import org.veilsearch.sdk.internal.document.Wrapping;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.Body;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.testing.Rig;
import org.veilsearch.testing.Tap;

/** What tests of inboxes need from behind the SDK. */
final class Inboxes {
    private Inboxes() {}

    static DocumentCollection ofFirstFormat(Rig rig, CollectionOptions options) {
        String name = rig.newName();
        try (Connection service =
                new Connection(rig.address(), Rig.secret(Rig.ADMIN_TOKEN), ConnectionOptions.defaults())) {
            FirstFormatInbox.create(service, rig.keyring.load(), name, options);
        }
        return rig.client().open(name);
    }

    /** An invitation as release 1 wrote it, with no key of its own. */
    static Invitation firstInvitation(Rig rig, DocumentCollection inbox, String label) {
        OwnerAccess owner = accessOf(inbox).owner();
        String token = new AccessApi(owner.api())
                .issueToken(new Messages.NewToken(Role.SENDER, label, null))
                .token();
        return Invitation.decode(SecretBytes.copyOf(owner.keys()
                .signer()
                .sign(new Format("INVI", 1, "invitation"), out -> {
                    out.raw(owner.profile().verifier().key()).string(inbox.name());
                    Ids.write(out, owner.profile().id().hex())
                            .string(rig.tap.address().toString())
                            .string(token)
                            .i32(1);
                    senderKey(inbox).writeTo(out);
                })));
    }

    static Access accessOf(DocumentCollection collection) {
        try {
            Field access = BaseCollection.class.getDeclaredField("access");
            access.setAccessible(true);
            return (Access) access.get(collection);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("BaseCollection has changed", e);
        }
    }

    static SenderKey senderKey(DocumentCollection inbox) {
        OwnerAccess owner = accessOf(inbox).owner();
        return InboxScheme.of(owner.kind(), inbox.name()).senderKey(owner);
    }

    /** Uploads as a dishonest sender's program might: with any origin, under any sender's key, and with any tags. */
    static void upload(
            DocumentCollection inbox,
            Incoming document,
            Origin origin,
            Origin.Sender keyOf,
            UnaryOperator<Tags> tags,
            UnaryOperator<List<String>> wrapped) {
        OwnerAccess owner = accessOf(inbox).owner();
        SenderKey key = senderKey(inbox);
        Wrapping wrapping = new Wrapping(
                epoch -> InboxKeyWrap.to(
                        epoch, key.sendersSecret(), any -> owner.keys().keyOf(keyOf)),
                epoch -> subject -> key.recipientsWrap(epoch)
                        .wrap(new DocumentWrap.Subject(
                                subject.dataKey(),
                                subject.context(),
                                subject.sealedRecord(),
                                wrapped.apply(subject.terms()),
                                subject.origin())),
                true,
                Wrapping.Origins.all(origin));
        Function<Incoming, Tags> tagger =
                InboxScheme.of(owner.kind(), inbox.name()).tagger(key, null);
        assertThat(new Uploader(owner.api(), owner.epochs(), wrapping, tagger.andThen(tags), null, 1)
                        .upload(List.of(document)))
                .isEmpty();
    }

    /** Sends one document as it is, past the SDK. */
    static void append(Rig rig, DocumentCollection inbox, DocumentUpload document, byte... original) {
        byte[] frame = document.encode();
        rig.api(inbox).addDocuments(1, 1, null, Body.binary(Frames.length(frame) + original.length, out -> {
            Frames.write(out, frame);
            out.write(original);
        }));
    }

    static Incoming read(Document document, @Nullable Identities identities) {
        return Incoming.read(document, new Incoming.Circumstances(identities, Map.of(), "", History.now()));
    }

    static List<String> idsRead(Tap tap) {
        return tap.to("POST documents/read").stream()
                .flatMap(each -> DocumentRequest.decode(each.body()).ids().stream())
                .toList();
    }
}
