package org.veilsearch.sdk.internal.inbox;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.atomic.AtomicInteger;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.document.Admission;
import org.veilsearch.sdk.internal.document.Known;
import org.veilsearch.sdk.internal.document.Outcomes;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.Epoch;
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
        try {
            this.address = Connection.requireAddress(new URI(in.string()));
        } catch (URISyntaxException e) {
            throw FORMAT.damaged("its address is not a URL");
        }
        this.token = SecretBytes.copyOf(in.bytes());
        this.epochNumber = new AtomicInteger(in.i32());
        this.key = SenderKey.read(in);
    }

    public static SignedInvitation verify(SecretBytes encoded) {
        return Verifier.openSelfSigned(FORMAT, encoded.expose(), SignedInvitation::new);
    }

    static Invitation issue(Access access, SenderKey key, String label, URI address) {
        URI checked = Connection.requireAddress(address);
        String token = access.api()
                .issueToken(new Messages.NewToken(Role.SENDER, label))
                .token();
        Signer signer = access.keys().signer();
        return Invitation.decode(SecretBytes.copyOf(signer.sign(FORMAT, out -> {
            out.raw(signer.verifier().key()).string(access.keys().name());
            Ids.write(out, access.keys().id())
                    .string(checked.toString())
                    .string(token)
                    .i32(access.epoch().number());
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

    public AddReport send(Iterable<Document> documents, AddOptions options) {
        CollectionApi api = new CollectionApi(new Connection(address, token), inboxName, inboxId);
        int known = epochNumber.get();
        Epoch epoch = Epoch.verify(currentEpoch(api), inboxId, owner);
        if (epoch.number() < known) {
            throw new RollbackException(
                    "The service offers an older key for '" + inboxName + "' than the invitation knows; ask its owner");
        }
        epochNumber.accumulateAndGet(epoch.number(), Math::max);
        Outcomes outcomes = new Outcomes(options);
        Admission admission = new Admission(null, () -> Known.NOTHING, options, outcomes);
        new Delivery(api, epoch, key, null).run(documents, admission, document -> admission.stored(document, false));
        return outcomes;
    }

    private byte[] currentEpoch(CollectionApi api) {
        try {
            return api.details().epoch();
        } catch (ServiceException e) {
            if (CollectionApi.isRefusal(e, ErrorCode.UNKNOWN_TOKEN)) {
                throw new ServiceException(
                        e.code(),
                        "The invitation to '" + inboxName
                                + "' was cancelled, or the inbox dropped; ask its owner for a new one",
                        e);
            }
            throw e;
        }
    }
}
