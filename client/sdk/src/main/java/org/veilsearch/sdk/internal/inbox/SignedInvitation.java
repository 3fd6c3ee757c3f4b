package org.veilsearch.sdk.internal.inbox;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddReport;
import org.veilsearch.sdk.ConnectionOptions;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.RollbackException;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.add.AddCall;
import org.veilsearch.sdk.internal.add.AddPipeline;
import org.veilsearch.sdk.internal.add.Outcomes;
import org.veilsearch.sdk.internal.document.Wrapping;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Epochs;
import org.veilsearch.sdk.internal.keys.InboxKeyWrap;
import org.veilsearch.sdk.internal.keys.Origin;

/** The sender's side of an inbox, given an {@link Invitation} whose signature holds. */
public final class SignedInvitation extends Invitation {
    private final SecretBytes encoded;
    private final InvitationContent content;
    private final Kind kind;
    private final Settings settings;

    private SignedInvitation(SecretBytes encoded, InvitationContent content, Kind kind, Settings settings) {
        this.encoded = encoded;
        this.content = content;
        this.kind = kind;
        this.settings = settings;
    }

    public static SignedInvitation verify(SecretBytes encoded, Function<Scheme, Kind> kinds) {
        InvitationContent content = InvitationContent.verify(encoded);
        Settings settings = new Settings(ConnectionOptions.defaults(), new Numbering(content.sender(), null), false);
        return new SignedInvitation(encoded, content, kinds.apply(content.key().scheme()), settings);
    }

    @Override
    public Invitation withConnection(ConnectionOptions options) {
        return with(new Settings(options, settings.numbering, settings.anonymous));
    }

    @Override
    public Invitation withStateFolder(Path folder) {
        return with(new Settings(
                settings.connection, new Numbering(content.sender(), folder.resolve("sent")), settings.anonymous));
    }

    @Override
    public Invitation withAnonymity(boolean anonymous) {
        return with(new Settings(settings.connection, settings.numbering, anonymous));
    }

    @Override
    public SecretBytes encode() {
        return encoded;
    }

    @Override
    public String inboxName() {
        return content.inboxName();
    }

    @Override
    public URI address() {
        return content.address();
    }

    @Override
    public String fingerprint() {
        return content.owner().fingerprint();
    }

    @Override
    public String send(Document document) {
        return Outcomes.ofOne(options -> sendAll(List.of(document), options));
    }

    @Override
    public AddReport sendAll(Iterable<Document> documents, AddOptions options) {
        try (Connection connection = new Connection(address(), content.token(), settings.connection)
                .refusedAs("The invitation to '" + inboxName()
                        + "' was cancelled, or the inbox dropped; ask its owner for a new one")) {
            CollectionApi api = new CollectionApi(connection, inboxName(), content.inboxId());
            Epochs epochs = new Epochs(fetchEpoch(api), () -> fetchEpoch(api));
            AddCall call = new AddCall(
                    settings.anonymous ? Anonymiser.of(documents) : documents, null, options.withReplaceByName(false));
            AddPipeline.run(
                    new InboxTarget(
                            api, epochs, InboxScheme.of(kind, inboxName()), content.key(), wrapping(), null, null),
                    List.of(call));
            return call.outcomes();
        }
    }

    private Invitation with(Settings changed) {
        return new SignedInvitation(encoded, content, kind, changed);
    }

    private Wrapping wrapping() {
        SenderKey key = content.key();
        SecretBytes ownKey = content.ownKey();
        if (ownKey == null) {
            return new Wrapping(
                    epoch -> InboxKeyWrap.unproven(epoch, key.sendersSecret()),
                    key::recipientsWrap,
                    false,
                    Wrapping.Origins.all(Origin.UNPROVEN));
        }
        return new Wrapping(
                epoch -> InboxKeyWrap.to(epoch, key.sendersSecret(), sender -> ownKey),
                key::recipientsWrap,
                true,
                settings.anonymous ? new Numbering(content.sender(), null) : settings.numbering);
    }

    private Epoch fetchEpoch(CollectionApi api) {
        int known = content.epochNumber().get();
        Epoch epoch = Epoch.verify(api.details().epoch(), content.inboxId(), content.owner());
        if (epoch.id().number() < known) {
            throw new RollbackException("The service offers an older key for '" + inboxName()
                    + "' than the invitation knows; ask its owner");
        }
        content.epochNumber().accumulateAndGet(epoch.id().number(), Math::max);
        return epoch;
    }

    private record Settings(ConnectionOptions connection, Numbering numbering, boolean anonymous) {}
}
