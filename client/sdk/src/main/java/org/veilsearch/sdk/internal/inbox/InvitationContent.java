package org.veilsearch.sdk.internal.inbox;

import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.crypto.Signer;
import org.veilsearch.sdk.internal.crypto.Verifier;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.keys.Origin;

/**
 * What the owner signed in an {@link Invitation}, and the format that holds it.
 *
 * @param epochNumber the newest seen, so that the service cannot have this sender go back to an older key
 * @param ownKey proves the sender; absent in an invitation of release 1
 */
public record InvitationContent(
        Verifier owner,
        String inboxName,
        CollectionId inboxId,
        URI address,
        SecretBytes token,
        AtomicInteger epochNumber,
        SenderKey key,
        Origin.Sender sender,
        @Nullable SecretBytes ownKey) {
    private static final Format FORMAT = new Format("INVI", 2, "invitation");

    static InvitationContent verify(SecretBytes encoded) {
        return Verifier.openSelfSigned(
                FORMAT,
                encoded.expose(),
                (owner, in) -> new InvitationContent(
                        owner,
                        Limits.requireCollectionName(in.string()),
                        new CollectionId(Ids.read(in)),
                        Addresses.read(in),
                        SecretBytes.copyOf(in.bytes()),
                        new AtomicInteger(in.i32()),
                        SenderKey.read(in, in.version() == 1 ? 1 : in.i32(1, SenderKey.LATEST_FORMAT)),
                        in.version() == 1
                                ? Origin.UNPROVEN.sender()
                                : new Origin.Sender(SentBy.INVITATION, Ids.read(in), in.string()),
                        in.version() == 1 ? null : in.secret()));
    }

    public static Invitation issue(OwnerAccess access, String label, URI address) {
        SenderKey key = InboxScheme.of(access.kind(), access.profile().name()).senderKey(access);
        URI checked = Addresses.require(address);
        Messages.IssuedToken token =
                new AccessApi(access.api()).issueToken(new Messages.NewToken(Role.SENDER, label, null));
        Origin.Sender sender = new Origin.Sender(SentBy.INVITATION, Ids.require(token.id()), label);
        Signer signer = access.keys().signer();
        return Invitation.decode(SecretBytes.copyOf(signer.sign(FORMAT, out -> {
            out.raw(signer.verifier().key()).string(access.profile().name());
            Ids.write(out, access.profile().id().hex())
                    .string(checked.toString())
                    .string(token.token())
                    .i32(access.epochs().current().id().number());
            Ids.write(key.writeTo(out.i32(key.format())), sender.id())
                    .string(label)
                    .secret(access.keys().keyOf(sender));
        })));
    }
}
