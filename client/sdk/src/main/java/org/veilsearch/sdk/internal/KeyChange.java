package org.veilsearch.sdk.internal;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.WrongKeyException;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.LedgerMessages;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.protocol.internal.MoveMessages;
import org.veilsearch.protocol.internal.UnfinishedCopy;
import org.veilsearch.sdk.DocumentCollection;
import org.veilsearch.sdk.ProgressListener;
import org.veilsearch.sdk.Report;
import org.veilsearch.sdk.ServiceException;
import org.veilsearch.sdk.internal.access.Kind;
import org.veilsearch.sdk.internal.access.OwnerAccess;
import org.veilsearch.sdk.internal.collection.Mirror;
import org.veilsearch.sdk.internal.document.Tally;
import org.veilsearch.sdk.internal.http.AdminApi;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.http.Connection;
import org.veilsearch.sdk.internal.http.LedgerApi;
import org.veilsearch.sdk.internal.inbox.InboxScheme;
import org.veilsearch.sdk.internal.keys.CollectionKeys;
import org.veilsearch.sdk.internal.sharing.OwnersControl;

/**
 * Moves one collection under new keys: for a new master key, whose predecessor opens every key below it, or for a new format.
 * All is copied into a new collection. Once that is verified, the service deletes the old one and renames the copy, in one step.
 */
record KeyChange(Client old, Client renewed, Connection connection, SecretBytes newMaster) {
    /** Failures that pass by themselves. After one the copy stays, so that the next attempt need not start again. */
    private static final Set<String> PASSING = Set.of(
            ServiceException.UNREACHABLE, ErrorCode.UNAVAILABLE.wireName(), ErrorCode.TOO_MANY_REQUESTS.wireName());

    private static final int MOST_ROUNDS = 5;

    Report run(String name, ProgressListener listener) {
        return opens(renewed, name) ? new Tally() : move(old.open(name), listener);
    }

    /** Moves an inbox to the latest format, unless it has that. The two clients are the same. */
    Report upgrade(String name, ProgressListener listener) {
        DocumentCollection source = old.open(name);
        OwnerAccess owner = ownerOf(source);
        return owner.kind().isOutdated(owner) ? move(source, listener) : new Tally();
    }

    private Report move(DocumentCollection source, ProgressListener listener) {
        OwnerAccess owner = ownerOf(source);
        CollectionKeys keys = keysOfCopy(owner);
        DocumentCollection copy = renewed.openUnnamed(keys);
        long documents;
        try {
            documents = replace(source, copy, keys, listener);
        } catch (VeilsearchException e) {
            throw afterTidying(copy, e);
        }
        owner.history().noteDropped();
        owner.local().cache().keepOnly(Set.of());
        renewed.open(source.name());
        Tally moved = new Tally();
        LongStream.range(0, documents).forEach(document -> moved.count());
        return moved;
    }

    /** Drops the copy unless the failure passes. One that did take the collection's place has another name, and so stays. */
    private static VeilsearchException afterTidying(DocumentCollection copy, VeilsearchException failure) {
        if (failure instanceof ServiceException refusal && PASSING.contains(refusal.code())) {
            String advice =
                    ". Nothing is lost: run this again to go on. Until then '" + copy.name() + "' may be listed";
            return new ServiceException(refusal.code(), refusal.getMessage() + advice, refusal);
        }
        try {
            copy.drop();
        } catch (VeilsearchException e) {
            failure.addSuppressed(e);
        }
        return failure;
    }

    /** Fills the copy and puts it in the source's place. Returns the number of live documents. */
    private long replace(
            DocumentCollection source, DocumentCollection copy, CollectionKeys keys, ProgressListener listener) {
        String name = source.name();
        OwnerAccess owner = ownerOf(source);
        AdminApi admin = new AdminApi(connection);
        Mirror mirror = new Mirror(source, copy, admin, listener);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            LedgerMessages.Counts counts = new LedgerApi(owner.api()).counts();
            OptionalLong documents = mirror.run();
            MoveMessages.Takeover takeover = new MoveMessages.Takeover(
                    owner.profile().id().hex(), name, counts, keys.renamed(name).seal(newMaster));
            if (documents.isPresent() && takesOver(admin, keys, takeover)) {
                return documents.getAsLong();
            }
        }
        throw new VeilsearchException(
                "'" + name
                        + "' stays as it was, because it keeps changing; stop its writers, or withdraw their tokens, and try again");
    }

    /** Those of an earlier attempt with the same new key, or else of a new and empty copy. */
    private CollectionKeys keysOfCopy(OwnerAccess owner) {
        String name = UnfinishedCopy.nameFor(owner.profile().id());
        CollectionApi api = new CollectionApi(connection, name, null);
        Optional<Messages.CollectionDetails> earlier = CollectionApi.unless(ErrorCode.UNKNOWN_COLLECTION, api::details);
        if (earlier.isPresent()) {
            try {
                return CollectionKeys.open(newMaster, name, earlier.get().sealedKeys());
            } catch (WrongKeyException e) {
                api.drop();
            }
        }
        Kind.NewKeys schemeKeys = owner.kind().newKeysLike(owner);
        CollectionKeys keys = owner.keys().successor(name, schemeKeys.schemeKey());
        int keywords = owner.kind() instanceof InboxScheme inbox
                ? inbox.senderKey(owner).policy().count()
                : 0;
        renewed.store(keys, schemeKeys, keywords, owner.epochs().current().isShareable());
        return keys;
    }

    private static boolean takesOver(AdminApi admin, CollectionKeys keys, MoveMessages.Takeover takeover) {
        return CollectionApi.unless(ErrorCode.VERSION_CONFLICT, () -> {
                    admin.takeOver(keys.profile().id(), takeover);
                    return true;
                })
                .isPresent();
    }

    private static boolean opens(Client client, String name) {
        try {
            client.open(name);
            return true;
        } catch (WrongKeyException e) {
            return false;
        }
    }

    private static OwnerAccess ownerOf(DocumentCollection collection) {
        return ((OwnersControl) collection.access()).owner();
    }
}
