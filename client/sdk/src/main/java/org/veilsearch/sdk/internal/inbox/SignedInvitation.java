package org.veilsearch.sdk.internal.inbox;

import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.document.Admission;
import org.veilsearch.sdk.internal.document.Known;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.Addresses;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.Signer;
import org.veilsearch.sdk.internal.keys.Verifier;

/** The content of an {@link Invitation}, and the sender's side of an inbox. */
public final class SignedInvitation {
    private static final Format FORMAT = new Format("INVI", 1, "invitation");

    private final Verifier owner;
    private final String inboxName;
    private final String inboxId;
    private final URI address;
    private final SecretBytes token;
    private final SenderKey key;

    /** The newest epoch seen, so that the service cannot have this sender go back to an older key. */
    private final AtomicInteger epochNumber;

    private SignedInvitation(Verifier owner, Decoder in) {
        this.owner = owner;
        this.inboxName = Limits.requireCollectionName(in.string());
        this.inboxId = Ids.read(in);
        this.address = Addresses.read(in);
        this.token = SecretBytes.copyOf(in.bytes());
        this.epochNumber = new AtomicInteger(in.i32());
        this.key = SenderKey.read(in);
    }

    public static SignedInvitation verify(SecretBytes encoded) {
        return Verifier.openSelfSigned(FORMAT, encoded.expose(), SignedInvitation::new);
    }

    public static Invitation issue(OwnerAccess access, String label, URI address) {
        SenderKey key = InboxScheme.of(access.kind(), access.profile().name()).senderKey(access);
        URI checked = Addresses.require(address);
        String token = new AccessApi(access.api())
                .issueToken(new Messages.NewToken(Role.SENDER, label, null))
                .token();
        Signer signer = access.keys().signer();
        return Invitation.decode(SecretBytes.copyOf(signer.sign(FORMAT, out -> {
            out.raw(signer.verifier().key()).string(access.profile().name());
            Ids.write(out, access.profile().id())
                    .string(checked.toString())
                    .string(token)
                    .i32(access.epochs().current().id().number());
            key.writeTo(out);
        })));
    }

    public Verifier owner() {
        return owner;
    }

    public String inboxName() {
        return inboxName;
    }

    public URI address() {
        return address;
    }

    public Scheme scheme() {
        return key.scheme();
    }

    public AddReport send(Kind kind, Iterable<Document> documents, AddOptions options, ConnectionOptions settings) {
        Connection connection = new Connection(address, token, settings)
                .refusedAs("The invitation to '" + inboxName
                        + "' was cancelled, or the inbox dropped; ask its owner for a new one");
        CollectionApi api = new CollectionApi(connection, inboxName, inboxId);
        Outcomes outcomes = new Outcomes(options);
        Admission admission = new Admission(null, () -> Known.NOTHING, options, outcomes);
        new Delivery(
                        api,
                        new Epochs(fetchEpoch(api), () -> fetchEpoch(api)),
                        InboxScheme.of(kind, inboxName),
                        key,
                        null)
                .run(documents, admission, document -> admission.stored(document, false));
        return outcomes;
    }

    private Epoch fetchEpoch(CollectionApi api) {
        int known = epochNumber.get();
        Epoch epoch = Epoch.verify(api.details().epoch(), inboxId, owner);
        if (epoch.id().number() < known) {
            throw new RollbackException(
                    "The service offers an older key for '" + inboxName + "' than the invitation knows; ask its owner");
        }
        epochNumber.accumulateAndGet(epoch.id().number(), Math::max);
        return epoch;
    }
}
