package org.veilsearch.sdk.internal.inbox;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.seal.SealedFormat;
import org.veilsearch.sdk.internal.state.CacheFolder;
import org.veilsearch.sdk.internal.state.InboxLedger;

/**
 * The summaries of an inbox's documents. A record changes only by arriving again under a new sequence number, so each is
 * opened once, and then kept sealed in the client's cache, in stripes of those numbers. Thread-safe.
 */
public record InboxSummaries(Access access, DocumentReader reader) {
    private static final SealedFormat FORMAT = new SealedFormat("ISUM", "cache of an inbox's summaries", 1024);
    private static final int STRIPE = 512;

    /** What a summary takes in memory beside its encoding, which counts twice. */
    private static final int SUMMARY_BYTES = 1024;

    /** A sender can make a summary of megabytes. Such a one is read again each time. */
    private static final int MOST_KEPT_BYTES = 64 << 10;

    static boolean isOwners(Summary document) {
        return requireNonNull(document.stamp()).sentBy() == SentBy.OWNER;
    }

    /** Takes all the live documents, and gives the summaries of those that open, in order of arrival. */
    public List<Summary> of(List<InboxLedger.Arrived> live, List<String> setAside) {
        Map<String, List<InboxLedger.Arrived>> stripes = live.stream()
                .collect(Collectors.groupingBy(InboxSummaries::stripeOf, LinkedHashMap::new, Collectors.toList()));
        List<Summary> all = new ArrayList<>();
        stripes.forEach((name, entries) -> all.addAll(ofStripe(name, entries, setAside)));
        if (!live.isEmpty()) {
            access.local().cache().keepOnly(stripes.keySet());
        }
        return withoutImitations(all);
    }

    /** Opens these documents' records, whatever is cached. */
    Map<DocumentId, Summary> read(Collection<DocumentId> ids, List<String> setAside) {
        Map<DocumentId, Summary> byId = new HashMap<>();
        reader.fetch(ids, false)
                .forEachRemaining(fetched -> SetAside.unlessSetAside(reader, fetched, setAside)
                        .ifPresent(document -> byId.put(fetched.id(), document.stampedSummary())));
        return byId;
    }

    /** Takes these documents out of the cache. */
    public void forget(List<InboxLedger.Arrived> removed) {
        removed.stream().map(InboxSummaries::stripeOf).distinct().forEach(name -> {
            Map<InboxLedger.Arrived, Summary> rest = new HashMap<>(cached(name));
            if (rest.keySet().removeAll(new HashSet<>(removed))) {
                keep(name, rest);
            }
        });
    }

    private static String stripeOf(InboxLedger.Arrived entry) {
        return "summaries-" + entry.sequence() / STRIPE;
    }

    private List<Summary> ofStripe(String name, List<InboxLedger.Arrived> entries, List<String> setAside) {
        Map<InboxLedger.Arrived, Summary> cached = cached(name);
        Map<DocumentId, Summary> fresh = read(
                entries.stream()
                        .filter(entry -> !cached.containsKey(entry))
                        .map(InboxLedger.Arrived::documentId)
                        .toList(),
                setAside);
        List<Summary> summaries = new ArrayList<>();
        Map<InboxLedger.Arrived, Summary> kept = new HashMap<>();
        for (InboxLedger.Arrived entry : entries) {
            Summary summary = cached.containsKey(entry) ? cached.get(entry) : fresh.get(entry.documentId());
            if (summary != null) {
                summaries.add(summary);
                if (cached.containsKey(entry) || summary.writeTo(new Encoder()).size() <= MOST_KEPT_BYTES) {
                    kept.put(entry, summary);
                }
            }
        }
        if (!kept.keySet().equals(cached.keySet())) {
            keep(name, kept);
        }
        return summaries;
    }

    /**
     * Nothing proves who sent an unproven document, so it could copy the identity of one of the owner's, and take its place.
     * Such a copy comes later than what it copies, so only the first of an identity keeps it, and none if a proven one has it.
     */
    private static List<Summary> withoutImitations(List<Summary> all) {
        Set<String> taken = all.stream()
                .filter(InboxSummaries::isOwners)
                .map(Summary::identity)
                .collect(Collectors.toCollection(HashSet::new));
        return all.stream()
                .map(document ->
                        requireNonNull(document.stamp()).sentBy() != SentBy.UNPROVEN || taken.add(document.identity())
                                ? document
                                : document.unrecognised())
                .toList();
    }

    private Map<InboxLedger.Arrived, Summary> cached(String name) {
        return access.local()
                .memory()
                .find(memoryKey(name), Stripe.class)
                .orElseGet(() -> {
                    try {
                        byte[] sealed =
                                Files.readAllBytes(access.local().cache().file(name));
                        return remember(
                                name,
                                FORMAT.open(access.cacheKey(), context(name), sealed, Stripe::read),
                                sealed.length);
                    } catch (IOException | VeilsearchException e) {
                        // What is missing or damaged is read from the service again.
                        return new Stripe(Map.of());
                    }
                })
                .summaries;
    }

    private void keep(String name, Map<InboxLedger.Arrived, Summary> summaries) {
        Stripe stripe = new Stripe(summaries);
        byte[] sealed = FORMAT.seal(access.cacheKey(), context(name), stripe::writeTo);
        remember(name, stripe, sealed.length);
        CacheFolder cache = access.local().cache();
        try {
            cache.publish(cache.writePending(out -> out.write(sealed)), name);
        } catch (VeilsearchException e) {
            // A cache that takes no more must not stop reading.
        }
    }

    private Stripe remember(String name, Stripe stripe, int encodedBytes) {
        access.local()
                .memory()
                .put(memoryKey(name), stripe, SUMMARY_BYTES * stripe.summaries.size() + 2 * encodedBytes, () -> {});
        return stripe;
    }

    private Object memoryKey(String name) {
        return List.of(access.local().cache().name(), name, Stripe.class);
    }

    private String context(String name) {
        return access.profile().id() + "/" + name;
    }

    /** The cached summaries of one range of sequence numbers. */
    record Stripe(Map<InboxLedger.Arrived, Summary> summaries) {
        static Stripe read(Decoder in) {
            Map<InboxLedger.Arrived, Summary> summaries = new HashMap<>();
            for (int left = in.count(1); left > 0; left--) {
                InboxLedger.Arrived entry = new InboxLedger.Arrived(in.i64(), Ids.read(in));
                Summary.Stamp stamp = new Summary.Stamp(Instant.ofEpochMilli(in.i64()), in.string(), Origin.read(in));
                summaries.put(entry, Summary.read(entry.documentId(), in).withStamp(stamp));
            }
            return new Stripe(summaries);
        }

        void writeTo(Encoder out) {
            out.i32(summaries.size());
            summaries.forEach((entry, summary) -> {
                Summary.Stamp stamp = requireNonNull(summary.stamp());
                Ids.write(out.i64(entry.sequence()), entry.id())
                        .i64(stamp.arrivedAt().toEpochMilli())
                        .string(stamp.invitation());
                summary.writeTo(stamp.origin().writeTo(out));
            });
        }
    }
}
