package org.veilsearch.sdk.internal.access;

import java.util.Set;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.http.CollectionApi;
import org.veilsearch.sdk.internal.keys.DocumentWrap;
import org.veilsearch.sdk.internal.keys.Epoch;
import org.veilsearch.sdk.internal.keys.Profile;
import org.veilsearch.sdk.internal.state.InboxLedger;
import org.veilsearch.sdk.internal.state.LocalState;
import org.veilsearch.sdk.internal.text.Analyser;

/** Someone's hold on one collection: its owner's, or a recipient's. */
public interface Access {
    CollectionApi api();

    Profile profile();

    LocalState.OfCollection local();

    /** What the scheme keeps for this holder. */
    SecretBytes schemeKey();

    DocumentWrap.Opener opener();

    /** An opener that also tries a recipient's own key of each of these terms. */
    default DocumentWrap.Opener openerProving(Set<String> terms) {
        return opener();
    }

    /** Lets go of keys that no document needs any more. Call it before reading an inbox. */
    default void dropOldKeys() {}

    /** Seals what this holder caches of an inbox. */
    default SecretBytes cacheKey() {
        return owner().keys().notesKey();
    }

    /** The key of a manifest that the owner has signed as being of this epoch. */
    SecretBytes searchKey(Epoch.Id epoch);

    /** What this holder has seen of an inbox. */
    default InboxLedger ledger() {
        return owner().ledger();
    }

    boolean isOwner();

    /** Fails with a reason for a recipient. */
    OwnerAccess owner();

    /** Fails before any work is done for a recipient, whom the service would refuse in the end. */
    default void requireOwner() {
        owner();
    }

    default DocumentReader reader() {
        return readerProving(Set.of());
    }

    default DocumentReader readerProving(Set<String> terms) {
        return new DocumentReader(api(), profile().id(), openerProving(terms), isOwner());
    }

    default void reportProgress(IndexListener.Step step, long done, long total) {
        local().indexListener().progress(profile().name(), step, done, total);
    }

    default Analyser analyser() {
        return Analyser.ofVersion(profile().analyserVersion());
    }
}
