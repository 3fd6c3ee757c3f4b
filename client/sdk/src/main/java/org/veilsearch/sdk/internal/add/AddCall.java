package org.veilsearch.sdk.internal.add;

import java.util.HashMap;
import java.util.Map;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.Document;

/** One call of an add: its documents, its options, and what has become of the documents so far. */
public final class AddCall {
    private final Iterable<Document> documents;
    private final boolean replacesByName;
    private final Outcomes outcomes;

    /** Kept only if it replaces by name, which must spare the documents that it has brought itself. */
    private final Map<DocumentId, Claim> claims = new HashMap<>();

    public AddCall(Iterable<Document> documents, AddOptions options) {
        this.documents = documents;
        this.replacesByName = options.replaceByName();
        this.outcomes = new Outcomes(options);
    }

    public Outcomes outcomes() {
        return outcomes;
    }

    Iterable<Document> documents() {
        return documents;
    }

    boolean replacesByName() {
        return replacesByName;
    }

    Map<DocumentId, Claim> claims() {
        return claims;
    }

    /** How a live document came to stand for one of a call's documents. */
    enum Claim {
        /** The call added it, or put it in the place of a namesake. */
        NEW,
        /** The collection had its source before the call. */
        SAME_SOURCE
    }
}
