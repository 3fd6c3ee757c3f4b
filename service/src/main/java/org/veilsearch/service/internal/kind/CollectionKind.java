package org.veilsearch.service.internal.kind;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.DocumentUpload;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.failure.ServiceException;

/** What one scheme adds to the service, beside its own search route. */
public interface CollectionKind {
    String scheme();

    /** An inbox's documents are live on arrival. Other documents wait for a manifest that names them. */
    boolean isInbox();

    /** Starts to take the encrypted keywords of a batch of documents. */
    Intake intake(StoredCollection collection, int documents) throws IOException;

    /** Whether a stored document can be given another record and more encrypted keywords. */
    default boolean takesAmendments(StoredCollection collection) {
        return false;
    }

    /** Repacks what the scheme stores, leaving out removed documents. */
    default void maintain(StoredCollection collection) throws IOException {}

    /** Works out ahead what searches would otherwise have to. It may take minutes. */
    default void prepare(StoredCollection collection) {}

    /** Reads all that the scheme stores outside segments, and fails if any is damaged. */
    default void check(StoredCollection collection) {}

    /** Refuses a new collection that the scheme cannot serve. */
    default void requireSettings(Messages.NewCollection settings) {}

    /** Refuses a grant that the scheme cannot enforce. */
    default void requireScope(StoredCollection collection, byte[] scope) {
        throw new ServiceException(
                ErrorCode.WRONG_SCHEME,
                "The scheme " + scheme() + " has no grants; share a collection of another scheme");
    }

    /** Picks those of the documents that a grant with this scope may see. */
    default Set<DocumentId> inScope(StoredCollection collection, byte[] scope, List<DocumentId> ids) {
        return Set.of();
    }

    /** Lets go of whatever the scheme holds for any other collection, and of what has expired. */
    default void keepOnly(Set<CollectionId> collectionIds) throws IOException {}

    /** Takes the encrypted keywords of one batch of documents. */
    interface Intake extends Closeable {
        /** Returns what to store with the document itself, if anything. */
        byte[] add(DocumentUpload document) throws IOException;

        /** Makes the batch durable, and returns what to run in the transaction that records its documents. */
        default Runnable finish() throws IOException {
            return () -> {};
        }

        @Override
        default void close() throws IOException {}
    }
}
