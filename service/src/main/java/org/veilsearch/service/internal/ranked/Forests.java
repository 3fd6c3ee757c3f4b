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
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.CollectionId;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentParts;

/** Each ranked inbox's evaluator and newest leaves, held in memory, and forests of any version of them. */
@Component
final class Forests {
    private static final int LEAVES_PER_READ = 32;

    private final Catalog catalog;
    private final CollectionTable collections;
    private final DocumentParts parts;
    private final SumCache cache;
    private final Map<CollectionId, Evaluator> evaluators = new ConcurrentHashMap<>();
    private final Map<CollectionId, Leaves> newest = new ConcurrentHashMap<>();
    private final Map<CollectionId, Version> prepared = new ConcurrentHashMap<>();

    Forests(Catalog catalog, CollectionTable collections, DocumentParts parts, SumCache cache) {
        this.catalog = catalog;
        this.collections = collections;
        this.parts = parts;
        this.cache = cache;
    }

    Evaluator evaluator(StoredCollection collection) {
        return evaluators.computeIfAbsent(
                collection.id(),
                id -> Evaluator.decode(collections.read(collection, "service_key", (row, n) -> row.getBytes(1))));
    }

    Leaves leaves(StoredCollection collection) {
        Version version = collections.read(
                collection,
                "last_sequence, removals",
                (row, n) -> new Version(Math.toIntExact(row.getLong(1)), row.getLong(2)));
        Leaves held = newest.get(collection.id());
        if (held != null && held.version.equals(version)) {
            return held;
        }
        Leaves leaves = new Leaves(version, new BitSet(), new long[version.slots]);
        String sql =
                "SELECT sequence, released_at IS NULL, index_hash FROM document WHERE collection_id = ? AND sequence <= ?";
        RowCallbackHandler addLeaf = row -> {
            leaves.live.set(row.getInt(1) - 1, row.getBoolean(2));
            leaves.fingerprints[row.getInt(1) - 1] = Forest.fingerprint(row.getBytes(3));
        };
        catalog.query(sql, addLeaf, collection.id(), version.slots);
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

    void keepOnly(Set<CollectionId> collectionIds) throws IOException {
        Stream.of(evaluators, newest, prepared).forEach(held -> held.keySet().retainAll(collectionIds));
        cache.keepOnly(collectionIds);
    }

    /** Tells the states of an inbox apart: every write raises one of the two counts. */
    record Version(int slots, long removals) {}

    /** Which slots are live in one version, and their fingerprints. Neither changes once it is made. */
    record Leaves(Version version, BitSet live, long[] fingerprints) {}
}
