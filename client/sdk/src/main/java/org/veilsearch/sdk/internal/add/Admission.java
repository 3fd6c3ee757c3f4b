package org.veilsearch.sdk.internal.add;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.internal.document.Summary;

/**
 * Spares the upload of a document that adds nothing to one that is stored or on its way. In any doubt it admits the
 * document, since the {@link Settlement} decides.
 */
final class Admission {
    /** What is admitted and not yet settled: the newest document of each identity, and the names that may replace. */
    private final Map<String, Waiting> byIdentity = new HashMap<>();

    private final Map<String, Waiting> replacingByName = new HashMap<>();
    private long arrivals;
    private long settled;

    Arrival admit(Arrival arrival, Holdings holdings) {
        long number = arrivals++;
        if (!(arrival instanceof Arrival.Admitted read)) {
            return arrival;
        }
        AddCall call = read.call();
        Summary document = read.document().summary();
        Document given = read.document().document();
        // Any other document has a random identity, and looking that up would cost a request.
        boolean knowable = given.source().isPresent() || given.isKnownByContent();
        Waiting waiting = new Waiting(number, document);
        Waiting earlier = byIdentity.get(document.identity());
        if (earlier != null && document.addsNothingTo(earlier.document)) {
            return new Arrival.Copy(call, document, null);
        }
        List<Summary> versions = earlier == null && knowable ? holdings.withIdentity(document.identity()) : List.of();
        if (!versions.isEmpty()) {
            Summary stored = versions.get(versions.size() - 1);
            if (document.addsNothingTo(stored) && !replacingByName.containsKey(stored.name())) {
                return new Arrival.Copy(call, document, stored.documentId());
            }
        }
        byIdentity.put(document.identity(), waiting);
        if (call.replacesByName()) {
            replacingByName.put(document.name(), waiting);
        }
        return arrival;
    }

    /** Arrivals settle in their order, so a count says which have. */
    void settled(int count) {
        settled += count;
        byIdentity.values().removeIf(waiting -> waiting.number < settled);
        replacingByName.values().removeIf(waiting -> waiting.number < settled);
    }

    private record Waiting(long number, Summary document) {}
}
