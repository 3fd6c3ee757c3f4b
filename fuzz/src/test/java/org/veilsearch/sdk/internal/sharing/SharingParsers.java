package org.veilsearch.sdk.internal.sharing;

import java.util.List;
import java.util.Set;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Offline;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.peks.WrapMasterKey;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.SharedKey;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.Kinds;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.armour.Armour;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.crypto.XWing;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.keys.OwnerKeyWrap;

/** Identities and grants. Tags in lower case are for what a grant's HPKE holds. */
public final class SharingParsers {
    private static final String ID = Forgery.ID;
    private static final Epoch.Id EPOCH = new Epoch.Id(1, ID);

    private final CollectionKeys owner = Offline.keys(Scheme.COMPACT);
    private final IdentityKey recipient = IdentityKey.of(Forgery.KEY);
    private final XWing identity = IdentityKey.secret(Forgery.KEY);
    private final Epoch shareable = owner.firstEpoch(false, true);

    private SharingParsers() {}

    public static List<Parser> all() {
        return new SharingParsers().parsers();
    }

    private List<Parser> parsers() {
        byte[] secrets =
                new Encoder().string("token").bytes(owner.schemeKey().expose()).finish();
        byte[] keys = EPOCH.writeTo(new Encoder())
                .bytes(owner.capsuleSecret(shareable).encode().expose())
                .bytes(Forgery.KEY.expose())
                .finish();
        SignedGrant grant = SignedGrant.verify(Forgery.selfSigned("GRNT", owner, grantOf(secrets)));
        return List.of(
                Parser.ofEncoding(
                        IdentityKey::decode,
                        IdentityKey::encode,
                        key -> key.seal(secrets, secrets),
                        recipient.encode()),
                Parser.of("armr", Identity::decode, Armour.IDENTITY.write(recipient.encode())),
                Parser.of("GRNT", this::openGrant, grantOf(secrets)),
                Parser.of("grnt", fields -> openGrant(grantOf(fields)), secrets),
                Parser.of("GREP", fields -> openEpoch(grant, fields), epochOf(keys)),
                Parser.of("grep", fields -> openEpoch(grant, epochOf(fields)), keys),
                Parser.of("GRKW", fields -> openKeywordKeys(grant, fields), keywordKeys()),
                Parser.of(
                        "GNOT",
                        this::renew,
                        EPOCH.writeTo(new Encoder())
                                .bytes(recipient.key())
                                .string("label")
                                .list(List.of("gas"), Encoder::string)
                                .finish()));
    }

    private byte[] forRecipient(String kind, byte[] fields) {
        return recipient.seal(
                Forgery.plain(kind, fields), SignedGrant.context(Forgery.format(kind), owner.profile(), ID));
    }

    private byte[] grantOf(byte[] secrets) {
        Encoder out = Ids.write(
                        new Encoder().string("notes"), owner.profile().id().hex())
                .string("compact")
                .i32(1);
        return Ids.write(out, ID)
                .string("https://example.org")
                .string(recipient.fingerprint())
                .bytes(forRecipient("GRNT", secrets))
                .finish();
    }

    private byte[] epochOf(byte[] keys) {
        return new Encoder().bytes(forRecipient("GREP", keys)).finish();
    }

    private void openGrant(byte[] fields) {
        SignedGrant grant = SignedGrant.verify(Forgery.selfSigned("GRNT", owner, fields));
        Addresses.isExposed(Addresses.require(grant.address()));
        grant.open(Forgery.KEY);
    }

    private void openEpoch(SignedGrant grant, byte[] fields) {
        GrantEpoch keys = GrantEpoch.open(
                Forgery.signed("GREP", owner, fields),
                grant,
                identity,
                Kinds.of(grant.profile().scheme()));
        // As the recipient opens a manifest with it.
        new OwnerKeyWrap(keys.searchKey()).unwrap(new OwnerKeyWrap(Forgery.KEY).wrap(Forgery.KEY, ID), ID);
    }

    private static byte[] keywordKeys() {
        WrapMasterKey master = WrapMasterKey.generate();
        return EPOCH.writeTo(new Encoder())
                .bytes(master.publicKey().encode())
                .list(
                        List.of("gas"),
                        (out, term) -> out.string(term)
                                .bytes(master.extract(Forgery.KEY).encode().expose()))
                .bytes(new byte[3])
                .finish();
    }

    private void openKeywordKeys(SignedGrant grant, byte[] fields) {
        byte[] sealed = new Encoder().bytes(forRecipient("GRKW", fields)).finish();
        KeywordKeys keys = KeywordKeys.open(Forgery.signed("GRKW", owner, sealed), grant, identity);
        byte[] wrap = keys.wraps()
                .to(term -> Forgery.KEY)
                .wrap(new DocumentWrap.Subject(Forgery.KEY, ID, new byte[0], List.of("gas"), Origin.OWNER));
        keys.wraps().open(SharedKey.decode(wrap), ID, new byte[0], keys.byTerm(), Set.of());
    }

    private void renew(byte[] fields) {
        byte[] sealed = Forgery.sealed("GNOT", 2048, owner.notesKey(), ID, fields);
        GrantNote.open(owner, new GrantMessages.GrantSummary(ID, 0, sealed))
                .orElseThrow(() -> new VeilsearchException("The note is ignored"))
                .keysFor(Offline.owner(owner), ID, shareable);
    }
}
