package org.veilsearch.sdk.internal.sharing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.GrantMessages;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.protocol.internal.Role;
import org.veilsearch.sdk.AccessControl;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.Grant;
import org.veilsearch.sdk.GrantInfo;
import org.veilsearch.sdk.Identity;
import org.veilsearch.sdk.Invitation;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.ShareOptions;
import org.veilsearch.sdk.TokenInfo;
import org.veilsearch.sdk.TokenRole;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.address.Addresses;
import org.veilsearch.sdk.internal.crypto.IdentityKey;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.AccessApi;
import org.veilsearch.sdk.internal.inbox.InvitationContent;
import org.veilsearch.sdk.internal.keys.Epoch;

/**
 * An owner's {@link AccessControl}.
 *
 * @param resealIndex brings whatever is sealed under a search key to the current epoch
 */
public record OwnersControl(OwnerAccess owner, DocumentCollection collection, Runnable resealIndex)
        implements AccessControl {
    @Override
    public Invitation invite(String label) {
        return invite(label, owner.api().address());
    }

    @Override
    public Invitation invite(String label, URI address) {
        return InvitationContent.issue(owner, label, address);
    }

    @Override
    public SecretBytes issueToken(TokenRole role, String label) {
        return issue(role, label, null);
    }

    @Override
    public SecretBytes issueToken(TokenRole role, String label, Instant expiresAt) {
        return issue(role, label, expiresAt.toEpochMilli());
    }

    @Override
    public List<TokenInfo> tokens() {
        return api().tokens().stream()
                .<TokenInfo>map(token -> new ListedToken(
                        token.id(),
                        TokenRole.valueOf(token.role().name()),
                        token.label(),
                        Instant.ofEpochMilli(token.createdAt()),
                        Optional.of(token.expiresAt()).filter(time -> time > 0).map(Instant::ofEpochMilli)))
                .toList();
    }

    @Override
    public void withdrawToken(String id) {
        if (tokens().stream().noneMatch(token -> token.id().equals(id))) {
            throw new VeilsearchException(
                    "'" + collection.name() + "' has no token or invitation " + id + "; list them for their ids");
        }
        api().revokeToken(id);
        owner.history().noteEnded(List.of(id));
        // The grants that the token made have ended with it.
        rotateIfDue();
    }

    @Override
    public int resumeAfterRestore() {
        rotateIfDue();
        return api().resume();
    }

    @Override
    public Grant share(Identity recipient, ShareOptions options) {
        Kind.Shared shared = sharedBy(options);
        URI address = Addresses.require(options.address().orElse(owner.api().address()));
        IdentityKey identity = IdentityKey.decode(recipient.encode());
        collection.purge();
        String id = Ids.random();
        Messages.IssuedToken token = Rotation.despiteConflicts(() -> {
            rotateIfDue();
            finishInterrupted();
            Epoch epoch = owner.epochs().current();
            GrantNote note = new GrantNote(epoch.id(), identity, options.label(), options.keywords());
            return api().putGrant(
                            id,
                            new GrantMessages.NewGrant(
                                    epoch.id().number(), shared.scope(), note.keysFor(owner, id, epoch)));
        });
        SignedGrant.Secrets secrets = new SignedGrant.Secrets(secretOf(token), shared.schemeKey());
        return Grant.decode(SignedGrant.sign(owner.keys(), id, address, identity, secrets));
    }

    @Override
    public void addKeywords(String documentId, List<String> keywords) {
        owner.kind().addKeywords(owner, requireNonNull(documentId, "The document's id is null"), List.copyOf(keywords));
    }

    @Override
    public long countShared(ShareOptions options) {
        byte[] scope = sharedBy(options).scope();
        if (scope.length == 0) {
            return collection.list(SearchOptions.defaults().withLimit(1)).total();
        }
        return PeksSearch.decodeReply(
                        owner.api().scan(0, 1, scope),
                        PeksSearch.decodeRequest(scope).size())
                .stream()
                .flatMap(List::stream)
                .distinct()
                .count();
    }

    private Kind.Shared sharedBy(ShareOptions options) {
        Kind.Shared shared = owner.kind().share(owner, options.keywords());
        if (!owner.epochs().current().isShareable()) {
            throw new VeilsearchException(
                    "'" + collection.name()
                            + "' was not created shareable; create one that is, as with `veilsearch create NAME --shareable`, and add the documents to it");
        }
        return shared;
    }

    @Override
    public List<GrantInfo> grants() {
        return api().grants().stream()
                .<GrantInfo>map(grant -> {
                    Instant createdAt = Instant.ofEpochMilli(grant.createdAt());
                    return GrantNote.open(owner.keys(), grant)
                            .map(note -> new ListedGrant(
                                    note.recipient().fingerprint(), note.label(), note.keywords(), createdAt))
                            .orElse(new ListedGrant("", "", List.of(), createdAt));
                })
                .toList();
    }

    @Override
    public Report revoke(String recipient) {
        // A grant whose note is damaged may be theirs, and every rotation ends it.
        if (grants().stream()
                .noneMatch(grant ->
                        grant.recipient().equals(recipient) || grant.recipient().isEmpty())) {
            boolean finished = finishInterrupted();
            throw new VeilsearchException("'" + collection.name() + "' has no grant for the identity " + recipient
                    + (finished ? ", and its interrupted rotation is now finished" : "")
                    + "; list its grants to see who has one");
        }
        return rotation()
                .start(note -> !note.recipient().fingerprint().equals(recipient))
                .finish();
    }

    @Override
    public Report rotate(ProgressListener listener) {
        return new Rotation(owner, resealIndex, listener).start(note -> true).finish();
    }

    /** Rebuilding comes before the rest of the rotation, because it can replace a damaged manifest. */
    @Override
    public Report rekey(ProgressListener listener) {
        if (owner.kind().takesSenders()) {
            throw new VeilsearchException(
                    "An inbox's search keys last as long as its invitations; rotate it, or absorb it into a new collection and drop it");
        }
        Rotation rotation = rotation().start(note -> true);
        Tally tally = new Tally();
        tally.add(collection.reindex(listener));
        rotation.finish().problems().forEach(tally::report);
        return tally;
    }

    @Override
    public boolean needsUpgrade() {
        return owner.kind().isOutdated(owner);
    }

    @Override
    public int epoch() {
        return owner.epochs().refresh().id().number();
    }

    /** Asking for the epoch also ends again whatever this client knows as ended. */
    private void rotateIfDue() {
        Epoch.Id before = owner.epochs().refresh().id();
        owner.epochs().rotateIfDue();
        if (!owner.epochs().current().id().equals(before)) {
            resealIndex.run();
        }
    }

    private boolean finishInterrupted() {
        boolean interrupted = owner.api().details().rotating();
        if (interrupted) {
            rotation().finish();
        }
        return interrupted;
    }

    private SecretBytes issue(TokenRole role, String label, @Nullable Long expiresAt) {
        if (role == TokenRole.SENDER) {
            throw new VeilsearchException("A sender needs the inbox's public keys with its token; invite it");
        }
        return secretOf(api().issueToken(new Messages.NewToken(Role.valueOf(role.name()), label, expiresAt)));
    }

    private static SecretBytes secretOf(Messages.IssuedToken token) {
        return SecretBytes.copyOf(token.token().getBytes(UTF_8));
    }

    private Rotation rotation() {
        return new Rotation(owner, resealIndex, ProgressListener.NONE);
    }

    private AccessApi api() {
        return new AccessApi(owner.api());
    }

    private record ListedToken(String id, TokenRole role, String label, Instant createdAt, Optional<Instant> expiresAt)
            implements TokenInfo {}

    private record ListedGrant(String recipient, String label, List<String> keywords, Instant createdAt)
            implements GrantInfo {}
}
