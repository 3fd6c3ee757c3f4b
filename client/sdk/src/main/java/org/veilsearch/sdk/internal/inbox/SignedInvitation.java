package org.veilsearch.sdk.internal.inbox;

import java.net.URI;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.CollectionId;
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
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.crypto.Signer;
import org.veilsearch.sdk.internal.crypto.Verifier;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;

/** An {@link Invitation}, read and checked, and the sender's side of an inbox. */
public final class SignedInvitation extends Invitation {
    private static final Format FORMAT = new Format("INVI", 1, "invitation");

    private final SecretBytes encoded;
    private final Content content;
    private final Kind kind;
    private final ConnectionOptions settings;

    private SignedInvitation(SecretBytes encoded, Content content, Kind kind, ConnectionOptions settings) {
        this.encoded = encoded;
        this.content = content;
        this.kind = kind;
        this.settings = settings;
    }

    public static SignedInvitation verify(SecretBytes encoded, Function<Scheme, Kind> kinds) {
        Content content = Verifier.openSelfSigned(
                FORMAT,
                encoded.expose(),
                (owner, in) -> new Content(
                        owner,
                        Limits.requireCollectionName(in.string()),
                        new CollectionId(Ids.read(in)),
                        Addresses.read(in),
                        SecretBytes.copyOf(in.bytes()),
                        new AtomicInteger(in.i32()),
                        SenderKey.read(in)));
        return new SignedInvitation(encoded, content, kinds.apply(content.key.scheme()), ConnectionOptions.defaults());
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
            Ids.write(out, access.profile().id().hex())
                    .string(checked.toString())
                    .string(token)
                    .i32(access.epochs().current().id().number());
            key.writeTo(out);
        })));
    }

    @Override
    public Invitation withConnection(ConnectionOptions options) {
        return new SignedInvitation(encoded, content, kind, options);
    }

    @Override
    public SecretBytes encode() {
        return encoded;
    }

    @Override
    public String inboxName() {
        return content.inboxName;
    }

    @Override
    public URI address() {
        return content.address;
    }

    @Override
    public String fingerprint() {
        return content.owner.fingerprint();
    }

    @Override
    public String send(Document document) {
        return Outcomes.ofOne(options -> sendAll(List.of(document), options));
    }

    @Override
    public AddReport sendAll(Iterable<Document> documents, AddOptions options) {
        try (Connection connection = new Connection(address(), content.token, settings)
                .refusedAs("The invitation to '" + inboxName()
                        + "' was cancelled, or the inbox dropped; ask its owner for a new one")) {
            CollectionApi api = new CollectionApi(connection, inboxName(), content.inboxId);
            Epochs epochs = new Epochs(fetchEpoch(api), () -> fetchEpoch(api));
            AddCall call = new AddCall(documents, null, options.withReplaceByName(false));
            AddPipeline.run(
                    new InboxTarget(api, epochs, InboxScheme.of(kind, inboxName()), content.key, null, null),
                    List.of(call));
            return call.outcomes();
        }
    }

    private Epoch fetchEpoch(CollectionApi api) {
        int known = content.epochNumber.get();
        Epoch epoch = Epoch.verify(api.details().epoch(), content.inboxId, content.owner);
        if (epoch.id().number() < known) {
            throw new RollbackException("The service offers an older key for '" + inboxName()
                    + "' than the invitation knows; ask its owner");
        }
        content.epochNumber.accumulateAndGet(epoch.id().number(), Math::max);
        return epoch;
    }

    /** The epoch's number is the newest seen, so that the service cannot have this sender go back to an older key. */
    private record Content(
            Verifier owner,
            String inboxName,
            CollectionId inboxId,
            URI address,
            SecretBytes token,
            AtomicInteger epochNumber,
            SenderKey key) {}
}
