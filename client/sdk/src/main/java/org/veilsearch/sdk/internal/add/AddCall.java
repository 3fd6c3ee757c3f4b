package org.veilsearch.sdk.internal.add;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.sdk.AddOptions;
import org.veilsearch.sdk.AddOutcome;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.document.History;
import org.veilsearch.sdk.internal.document.Identities;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.NotStored;

/** One call of an add: its documents as they are read, its options, and what has become of the documents so far. */
public final class AddCall {
    private static final int FEW_DOCUMENTS = 16;
    private static final int FEW_BYTES = 1 << 20;

    private final Iterator<Document> documents;
    private final @Nullable Identities identities;
    private final AddOptions options;
    private final Outcomes outcomes;
    private final Deque<Arrival> readAhead = new ArrayDeque<>();

    /** Kept only if it replaces by name, which must spare the documents that it has brought itself. */
    private final Map<DocumentId, Claim> claims = new HashMap<>();

    /** The outcomes that wait for the calling thread, if another may run the call. */
    private @Nullable List<AddOutcome> undelivered;

    private @Nullable VanishedDocuments vanished;
    private long documentsRead;
    private boolean ended;

    /** Without an identity key, as for a sender, every document is new. */
    public AddCall(Iterable<Document> documents, @Nullable SecretBytes identityKey, AddOptions options) {
        this.documents = documents.iterator();
        this.identities = identityKey == null ? null : new Identities(identityKey);
        this.options = options;
        this.outcomes = new Outcomes(options);
    }

    public Outcomes outcomes() {
        return outcomes;
    }

    /** Reads the next document. After the last come the vanished ones that none has taken over. */
    Optional<Arrival> next(Holdings holdings) {
        return (readAhead.isEmpty() ? read() : Optional.of(readAhead.remove()))
                .or(() -> vanished(holdings).takeAny().map(stored -> new Arrival.Vanished(this, stored)));
    }

    /** Whether all its documents are now in memory. If so, any thread can run it, and none of the caller's code runs then. */
    boolean readAheadIfSmall() {
        for (long bytes = 0; readAhead.size() <= FEW_DOCUMENTS && bytes <= FEW_BYTES; ) {
            Optional<Arrival> next = read();
            if (next.isEmpty()) {
                undelivered = new ArrayList<>();
                return true;
            }
            readAhead.add(next.get());
            if (next.get() instanceof Arrival.Admitted admitted) {
                bytes += admitted.document().isLarge()
                        ? Integer.MAX_VALUE
                        : admitted.document().bytesInMemory();
            }
        }
        return false;
    }

    void report(AddOutcome outcome) {
        if (undelivered == null) {
            outcomes.add(outcome);
        } else {
            undelivered.add(outcome);
        }
    }

    void deliver() {
        requireNonNull(undelivered).forEach(outcomes::add);
    }

    public boolean replacesByName() {
        return options.replaceByName();
    }

    boolean isDryRun() {
        return options.dryRun();
    }

    boolean syncs() {
        return options.vanished().isPresent();
    }

    VanishedDocuments vanished(Holdings holdings) {
        if (vanished == null) {
            vanished = new VanishedDocuments(options.vanished().orElse(List.of()), holdings);
        }
        return vanished;
    }

    Map<DocumentId, Claim> claims() {
        return claims;
    }

    private Optional<Arrival> read() {
        long readAt = History.now();
        ended = ended || !documents.hasNext();
        if (ended) {
            return Optional.empty();
        }
        Document document = requireNonNull(documents.next(), "One of the documents is null");
        documentsRead++;
        String request =
                options.idempotencyKey().map(key -> documentsRead + ":" + key).orElse("");
        try {
            return Optional.of(new Arrival.Admitted(
                    this,
                    Incoming.read(document, new Incoming.Circumstances(identities, options.fields(), request, readAt)),
                    null));
        } catch (NotStored e) {
            return Optional.of(new Arrival.Failed(this, document.name(), e.problem()));
        }
    }

    /** How a live document came to stand for one of a call's documents. */
    enum Claim {
        /** The call added it, or put it in the place of a namesake. */
        NEW,
        /** The collection had its source before the call. */
        SAME_SOURCE
    }
}
