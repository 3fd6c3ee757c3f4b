package org.veilsearch.sdk.internal.document;

import java.util.List;
import java.util.Map;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.peks.NtruParameters;
import org.veilsearch.peks.PeksPrivateKey;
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
import org.veilsearch.sdk.internal.text.Terms;

/** An inbox's keys and invitations, each used to tag a document as a sender would. */
public final class InboxParsers {
    private InboxParsers() {}

    public static List<Parser> all() {
        CollectionKeys signer = Offline.keys(Scheme.COMPACT);
        return List.of(
                ownersKeys(Scheme.PEKS),
                ownersKeys(Scheme.RANKED),
                Parser.of("INVI", fields -> send(signer, 1, fields), invitation(1)),
                Parser.of("invi", fields -> send(signer, 2, fields), invitation(2)));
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

    private static byte[] invitation(int version) {
        OwnerAccess owner = Offline.owner(Offline.keys(Scheme.PEKS));
        byte[] publicKey = version == 1
                ? PeksPrivateKey.generate(NtruParameters.N1024).publicKey().encode()
                : InboxScheme.of(owner.kind(), "notes").senderKey(owner).publicKey();
        SenderKey key = new SenderKey(
                version, Scheme.PEKS, 1, new KeywordPolicy(2, List.of("gas"), List.of("the")), Forgery.KEY, publicKey);
        Encoder out = Ids.write(new Encoder().string("notes"), Forgery.ID)
                .string("https://example.org")
                .string("token")
                .i32(1);
        return (version == 1
                        ? key.writeTo(out)
                        : Ids.write(key.writeTo(out.i32(version)), Forgery.ID)
                                .string("label")
                                .secret(Forgery.KEY))
                .finish();
    }

    /** Sending needs a service, so this reads the sender key a second time, and does the rest. */
    private static void send(CollectionKeys signer, int version, byte[] fields) {
        Format format = new Format("INVI", version, "forgery");
        byte[] signed = signer.signer()
                .sign(format, out -> out.raw(signer.profile().verifier().key()).raw(fields));
        Invitation invitation = Invitation.decode(SecretBytes.copyOf(signed));
        Addresses.isExposed(Addresses.require(invitation.address()));
        tag(format.decodeFields(fields, in -> {
            in.string();
            Ids.read(in);
            in.string();
            in.bytes();
            in.i32();
            SenderKey key = SenderKey.read(in, version == 1 ? 1 : in.i32());
            in.view(in.remaining());
            return key;
        }));
    }

    private static void tag(SenderKey key) {
        InboxScheme scheme = InboxScheme.of(Kinds.of(key.scheme()), "notes");
        Parser.check(scheme.batchSize(key) > 0, "a batch holds no document");
        Tags tags = scheme.tagger(key, null)
                .apply(Incoming.read(
                        Document.ofText("memo", "the price of gas"),
                        new Incoming.Circumstances(null, Map.of(), "", 0)));
        Parser.check(
                tags.terms().stream().filter(Terms::isBare).count()
                        <= key.policy().count(),
                "a document has too many keywords");
    }
}
