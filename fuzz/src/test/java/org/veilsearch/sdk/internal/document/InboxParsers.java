package org.veilsearch.sdk.internal.document;

import java.util.List;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.Kinds;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.text.KeywordPolicy;

/** An inbox's keys and invitations, each used to tag a document as a sender would. */
public final class InboxParsers {
    private InboxParsers() {}

    public static List<Parser> all() {
        CollectionKeys signer = Offline.keys(Scheme.COMPACT);
        return List.of(
                ownersKeys(Scheme.PEKS),
                ownersKeys(Scheme.RANKED),
                Parser.of("INVI", fields -> send(signer, fields), invitation(Scheme.PEKS)));
    }

    private static Parser ownersKeys(Scheme scheme) {
        return Parser.ofObject(
                bytes -> {
                    OwnerAccess owner =
                            Offline.owner(CollectionKeys.generate("notes", scheme, SecretBytes.copyOf(bytes)));
                    owner.kind().open(owner);
                    tag(InboxScheme.of(owner.kind(), "notes").senderKey(owner));
                    if (scheme == Scheme.PEKS) {
                        owner.kind().share(owner, List.of("gas"));
                    }
                },
                Offline.schemeKey(scheme).expose());
    }

    private static byte[] invitation(Scheme scheme) {
        OwnerAccess owner = Offline.owner(Offline.keys(scheme));
        SenderKey key = InboxScheme.of(owner.kind(), "notes").senderKey(owner);
        Encoder out = Ids.write(new Encoder().string("notes"), Forgery.ID)
                .string("https://example.org")
                .string("token")
                .i32(1);
        return new SenderKey(
                        scheme, 1, new KeywordPolicy(2, List.of("gas"), List.of("the")), key.salt(), key.publicKey())
                .writeTo(out)
                .finish();
    }

    /** Sending needs a service, so this reads the sender key a second time, and does the rest. */
    private static void send(CollectionKeys signer, byte[] fields) {
        Invitation invitation = Invitation.decode(SecretBytes.copyOf(Forgery.selfSigned("INVI", signer, fields)));
        Addresses.isExposed(Addresses.require(invitation.address()));
        tag(Forgery.format("INVI").decode(Forgery.plain("INVI", fields), in -> {
            in.string();
            Ids.read(in);
            in.string();
            in.bytes();
            in.i32();
            return SenderKey.read(in);
        }));
    }

    private static void tag(SenderKey key) {
        InboxScheme scheme = InboxScheme.of(Kinds.of(key.scheme()), "notes");
        Parser.check(scheme.batchSize(key) > 0, "a batch holds no document");
        Tags tags = scheme.tagger(key, null)
                .apply(Incoming.read(
                        Document.ofText("memo", "the price of gas"),
                        new Incoming.Circumstances(null, Map.of(), "", 0)));
        Parser.check(tags.terms().size() <= key.policy().count(), "a document has too many keywords");
    }
}
