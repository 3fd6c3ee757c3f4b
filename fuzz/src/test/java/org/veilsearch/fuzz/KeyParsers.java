package org.veilsearch.fuzz;

import java.util.List;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.keyring.RecoveryCode;
import org.veilsearch.sdk.internal.keys.CapsuleWrap;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.state.Mark;

/** A collection's keys and epochs, the wrapped keys of its documents, and the recovery code. */
final class KeyParsers {
    private static final String ID = Forgery.ID;
    private static final SecretBytes KEY = Forgery.KEY;

    private KeyParsers() {}

    static List<Parser> all() {
        CollectionKeys keys = Offline.keys(Scheme.RANKED);
        Epoch epoch = keys.epochAfter(keys.firstEpoch(true, true));
        PrePrivateKey capsuleSecret = keys.capsuleSecret(epoch);
        DocumentWrap.Opener inbox = InboxKeyWrap.opener(keys, KEY, true);
        Origin origin = new Origin(new Origin.Sender(SentBy.INVITATION, ID, "label"), ID, 2, 3);
        DocumentWrap.Subject document = new DocumentWrap.Subject(KEY, ID, new byte[0], List.of(), origin);
        byte[] settings = Offline.schemeKey(Scheme.COMPACT).expose();
        return List.of(
                Parser.of(
                        "CKEY",
                        KeyParsers::openKeys,
                        Ids.write(new Encoder(), ID)
                                .string("compact")
                                .i32(1)
                                .secret(KEY)
                                .bytes(settings)
                                .finish()),
                Parser.of(
                        "ckey",
                        KeyParsers::openInheritingKeys,
                        Ids.write(new Encoder(), ID)
                                .string("compact")
                                .i32(1)
                                .secret(KEY)
                                .bytes(settings)
                                .flag(true)
                                .secret(KEY)
                                .raw(Ids.toBytes(ID))
                                .finish()),
                Parser.ofObject(
                        bytes -> open(CollectionKeys.generate("notes", Scheme.COMPACT, SecretBytes.copyOf(bytes))),
                        settings),
                Parser.of(
                        "EPCH",
                        fields -> useEpoch(keys, fields),
                        fields(epoch, epoch.sendingKey(), new byte[0], new byte[0]),
                        fields(epoch, epoch.sendingKey(), epoch.capsuleKey(), epoch.sealedSecret())),
                Parser.of(
                        "CSEC",
                        fields -> keys.capsuleSecret(new Epoch(
                                        keys.profile().id(),
                                        epoch.id(),
                                        List.of(),
                                        new byte[0],
                                        epoch.capsuleKey(),
                                        Forgery.sealed(
                                                "CSEC",
                                                0,
                                                keys.notesKey(),
                                                epoch.id().salt(),
                                                fields)))
                                .reEncryptionKeyTo(capsuleSecret),
                        new Encoder().bytes(capsuleSecret.encode().expose()).finish()),
                Parser.of(
                        "WKEY",
                        fields -> useKey(new OwnerKeyWrap(KEY).unwrap(Forgery.sealed("WKEY", 0, KEY, ID, fields), ID)),
                        KEY.expose()),
                Parser.of(
                        "seal",
                        bytes -> useKey(new OwnerKeyWrap(KEY).unwrap(bytes, ID)),
                        new OwnerKeyWrap(KEY).wrap(KEY, ID)),
                Parser.ofObject(
                        bytes -> useKey(inbox.open(bytes, ID, new byte[0]).dataKey()),
                        InboxKeyWrap.unproven(epoch, KEY).wrap(KEY, ID),
                        InboxKeyWrap.to(epoch, KEY, keys::keyOf).wrap(document)),
                Parser.ofEncoding(
                                bytes -> Forgery.format("HKEY").decodeFields(bytes, Origin::read),
                                read -> read.writeTo(new Encoder()).finish(),
                                read -> keys.keyOf(read.sender()),
                                origin.writeTo(new Encoder()).finish())
                        .tagged("orig"),
                Parser.ofObject(
                        bytes -> useKey(
                                CapsuleWrap.opener(number -> capsuleSecret).unwrap(bytes, ID)),
                        CapsuleWrap.to(epoch).wrap(KEY, ID)),
                Parser.ofText(
                        "code",
                        typed -> useKey(RecoveryCode.parse(typed.toCharArray())),
                        new String(RecoveryCode.format(KEY))));
    }

    private static void openKeys(byte[] fields) {
        open(CollectionKeys.open(
                KEY,
                "notes",
                Forgery.sealed("CKEY", 256, Primitives.deriveKey(KEY, "collection keys"), "notes", fields)));
    }

    private static void openInheritingKeys(byte[] fields) {
        byte[] sealed = new SealedFormat(new Format("CKEY", 2, "key set"), 256)
                .seal(Primitives.deriveKey(KEY, "collection keys"), "notes", out -> out.raw(fields));
        open(CollectionKeys.open(KEY, "notes", sealed));
    }

    private static void open(CollectionKeys keys) {
        OwnerAccess owner = Offline.owner(keys);
        owner.kind().open(owner);
    }

    private static byte[] fields(Epoch epoch, byte[] sendingKey, byte[] capsuleKey, byte[] sealedSecret) {
        return epoch.id()
                .writeTo(new Encoder())
                .list(epoch.ancestors(), Ids::write)
                .bytes(sendingKey)
                .bytes(capsuleKey)
                .bytes(sealedSecret)
                .finish();
    }

    private static void useEpoch(CollectionKeys keys, byte[] fields) {
        Profile profile = keys.profile();
        byte[] signed = Forgery.signed(
                "EPCH",
                keys,
                Ids.write(new Encoder(), profile.id().hex()).raw(fields).finish());
        Epoch epoch = Epoch.verify(signed, profile.id(), profile.verifier());
        epoch.follows(new Mark(1, ID));
        InboxKeyWrap.unproven(epoch, KEY).wrap(KEY, ID);
        CapsuleWrap.to(epoch).wrap(KEY, ID);
    }

    private static void useKey(SecretBytes key) {
        Parser.check(key.length() == Primitives.KEY_BYTES, "a key has the wrong length");
    }
}
