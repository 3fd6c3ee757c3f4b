package org.veilsearch.service.internal.ranked;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentParts;
import org.veilsearch.service.internal.failure.ServiceException;

/** Each ranked inbox's evaluator and newest leaves, held in memory, and forests of any version of them. */
@Component
final class Forests {
    private static final int LEAVES_PER_READ = 32;

    private final Catalog catalog;
    private final DocumentParts parts;
    private final SumCache cache;
    private final Map<String, Evaluator> evaluators = new ConcurrentHashMap<>();
    private final Map<String, Leaves> newest = new ConcurrentHashMap<>();
    private final Map<String, Version> prepared = new ConcurrentHashMap<>();

    Forests(Catalog catalog, DocumentParts parts, SumCache cache) {
        this.catalog = catalog;
        this.parts = parts;
        this.cache = cache;
    }

    Evaluator evaluator(StoredCollection collection) {
        return evaluators.computeIfAbsent(
                collection.id(), id -> Evaluator.decode(row("service_key", row -> row.getBytes(1), id)));
    }

    Leaves leaves(StoredCollection collection) {
        Version version = row(
                "last_sequence, removals",
                row -> new Version(Math.toIntExact(row.getLong(1)), row.getLong(2)),
                collection.id());
        Leaves held = newest.get(collection.id());
        if (held != null && held.version.equals(version)) {
            return held;
        }
        Leaves leaves = new Leaves(version, new BitSet(), new long[version.slots]);
        catalog.list(
                "SELECT sequence, released_at IS NULL, index_hash FROM document WHERE collection_id = ? AND sequence <= ?",
                row -> {
                    leaves.live.set(row.getInt(1) - 1, row.getBoolean(2));
                    leaves.fingerprints[row.getInt(1) - 1] = Forest.fingerprint(row.getBytes(3));
                    return true;
                },
                collection.id(),
                version.slots);
        newest.put(collection.id(), leaves);
        return leaves;
    }

    Forest forest(StoredCollection collection, Leaves leaves, int slots, BitSet counted) {
        Forest.Storage storage = new Forest.Storage() {
            @Override
            public Map<Integer, byte[]> leaves(int[] wanted) {
                return parts.indexes(collection, Arrays.stream(wanted).boxed().toList());
            }

            @Override
            public Optional<byte[]> cached(String name) {
                return cache.read(collection.id(), name);
            }

            @Override
            public void cache(String name, byte[] bytes) {
                cache.write(collection.id(), name, bytes);
            }
        };
        return new Forest(evaluator(collection), storage, slots, counted, leaves.fingerprints);
    }

    /**
     * Derives the newest version's sums, so that no query has to. Slots are never used again, so it also deletes the sums
     * that cover only removed documents: the cache then grows with the inbox, and not with all that it ever held.
     */
    synchronized void prepare(StoredCollection collection) {
        Leaves leaves = leaves(collection);
        if (!leaves.version.equals(prepared.get(collection.id()))) {
            Forest forest = forest(collection, leaves, leaves.version.slots, leaves.live);
            cache.deleteIf(collection.id(), forest::isObsolete);
            forest.prepareAll();
            prepared.put(collection.id(), leaves.version);
        }
    }

    void checkLeaves(StoredCollection collection) {
        List<Integer> slots = leaves(collection).live.stream().boxed().toList();
        for (int from = 0; from < slots.size(); from += LEAVES_PER_READ) {
            parts.indexes(collection, slots.subList(from, Math.min(slots.size(), from + LEAVES_PER_READ)));
        }
    }

    void keepOnly(Set<String> collectionIds) throws IOException {
        Stream.of(evaluators, newest, prepared).forEach(held -> held.keySet().retainAll(collectionIds));
        cache.keepOnly(collectionIds);
    }

    private <T> T row(String columns, Catalog.Reader<T> reader, String id) {
        return catalog.find("SELECT " + columns + " FROM collection WHERE id = ?", reader, id)
                .orElseThrow(() -> new ServiceException(
                        ErrorCode.UNKNOWN_COLLECTION, "The collection was just dropped; create it again"));
    }

    /** Every write to an inbox raises one of the two. */
    record Version(int slots, long removals) {}

    /** Never changed once made. */
    record Leaves(Version version, BitSet live, long[] fingerprints) {}
}
