package org.veilsearch.sdk.internal.inbox;

import java.util.List;
import java.util.Optional;
import org.veilsearch.core.NewerFormatException;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;

/** Keeps one sender's junk from failing a whole search or list. */
public final class SetAside {
    private SetAside() {}

    /** What a sender sent wrong is set aside. Damage on the service is an error. */
    public static Optional<OpenDocument> unlessSetAside(
            DocumentReader reader, DocumentReader.Fetched fetched, List<String> setAside) {
        if (fetched.fate() == DocumentReader.Fate.UNREADABLE) {
            setAside.add(fetched.id()
                    + (fetched.failure() instanceof NewerFormatException
                            ? ": a later release sent it; upgrade Veilsearch"
                            : reader.isOwners()
                                    ? ": it does not open with this inbox's keys; remove it by its id"
                                    : ": it does not open with this grant's keys; ask the owner to verify and rotate"));
            return Optional.empty();
        }
        return fetched.fate() == DocumentReader.Fate.MISSING ? Optional.empty() : Optional.of(fetched.require());
    }
}
