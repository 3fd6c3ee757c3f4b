package org.veilsearch.service.internal.ranked;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.Shape;
import org.veilsearch.service.internal.access.Caller;
import org.veilsearch.service.internal.catalog.Catalog;
import org.veilsearch.service.internal.catalog.CollectionTable;
import org.veilsearch.service.internal.catalog.StoredCollection;
import org.veilsearch.service.internal.document.DocumentParts;
import org.veilsearch.service.internal.failure.ServiceException;
import org.veilsearch.service.internal.settings.Settings;

/** Running ranked queries. Each is in the catalog with its version of the forest, so any process can answer any round. */
@Component
final class RankedQueries {
    private static final Duration LIFETIME = Duration.ofMinutes(15);

    /** The queries that are held open. A Paillier query's tables take up to 25 MB. Others are read from the catalog. */
    private static final int HELD_OPEN = 4;

    /** A search is idle between its rounds, so more can be under way than may run at once. */
    private static final int FEWEST_KEPT = 64;

    private static final byte[] NOTHING = {};

    /** How many queries of one account an inbox keeps. */
    private final int keptEach;

    private final Catalog catalog;
    private final CollectionTable collections;
    private final Forests forests;
    private final DocumentParts parts;
    /**
     * The least recently used query goes first. Caffeine admits by frequency, so it would keep finished queries and
     * push out running ones, whose next round would have to build their tables again.
     */
    private final Map<String, Running> open = new LinkedHashMap<>(HELD_OPEN, 1, true);

    RankedQueries(
            Catalog catalog, CollectionTable collections, Forests forests, DocumentParts parts, Settings settings) {
        this.keptEach = Math.max(FEWEST_KEPT, settings.limits().searches());
        this.catalog = catalog;
        this.collections = collections;
        this.forests = forests;
        this.parts = parts;
    }

    RankedRound.Reply answer(StoredCollection collection, Caller caller, RankedRound round) {
        RankedRound.Opening opening = round.opening();
        if (opening == null) {
            byte[] scores = score(collection, resume(collection, round.handle()), round);
            return new RankedRound.Reply(
                    0, new BitSet(), NOTHING, scores, parts.records(collection, round.documents()));
        }
        Forests.Leaves leaves = forests.leaves(collection);
        int slots = leaves.version().slots();
        BitSet live = leaves.live().get(0, opening.audited());
        byte[] digest = Forest.digest(live, leaves.fingerprints());
        if (opening.audited() > slots || (opening.audited() < slots && !opening.evenIfBehind())) {
            return new RankedRound.Reply(slots, live, digest, NOTHING, List.of());
        }
        BitSet counted = (BitSet) live.clone();
        opening.excluded().forEach(counted::clear);
        long expiry = catalog.now() + LIFETIME.toMillis();
        // The query is read before it is kept. After a repeated opening, the first version stands on every replica.
        Stored given = new Stored(opening.query(), opening.audited(), counted, expiry);
        Running running = start(collection, leaves, given);
        String sql = "INSERT INTO ranked_query VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING";
        int added = collections.compute(collection, () -> {
            forgetSurplus(collection, caller.account());
            return catalog.update(
                    sql,
                    collection.id(),
                    round.handle(),
                    expiry,
                    given.slots,
                    counted.toByteArray(),
                    given.query,
                    caller.account());
        });
        running = added == 1 ? hold(collection, round.handle(), running) : resume(collection, round.handle());
        return new RankedRound.Reply(slots, live, digest, score(collection, running, round), List.of());
    }

    void forgetExpired() {
        catalog.writeAlone("DELETE FROM ranked_query WHERE expires_at <= ?", catalog.now());
    }

    /** No client says when it is done, so an account's least recently used queries make room for its next. */
    private void forgetSurplus(StoredCollection collection, String account) {
        String sql =
                "SELECT id FROM ranked_query WHERE collection_id = ? AND account_id = ? ORDER BY expires_at DESC, id";
        List<String> handles = catalog.query(sql, (row, n) -> row.getString(1), collection.id(), account);
        List<String> surplus;
        synchronized (open) {
            // A round of a query that is held open does not renew its row.
            surplus = handles.stream()
                    .skip(keptEach - 1L)
                    .filter(handle -> !open.containsKey(collection.id() + handle))
                    .toList();
        }
        catalog.updateEach(
                "DELETE FROM ranked_query WHERE collection_id = ? AND id = ?",
                surplus.stream().map(handle -> new Object[] {collection.id(), handle}));
    }

    private byte[] score(StoredCollection collection, Running running, RankedRound round) {
        Shape shape = forests.evaluator(collection).shape();
        List<Group> groups = round.nodes().stream()
                .map(node -> new Group(node.level(), node.index()))
                .toList();
        ServiceException.require(
                groups.stream()
                        .allMatch(group ->
                                group.level() <= shape.topLevel() && shape.size(group, running.forest.slots()) > 0),
                "The round names a node that the forest lacks");
        // Ranges of one query may meet on one replica.
        synchronized (running.scorer) {
            return running.scorer.score(running.forest, groups);
        }
    }

    /** A query whose time is half gone gets it anew. */
    private Running resume(StoredCollection collection, String handle) {
        long now = catalog.now();
        synchronized (open) {
            Running running = open.get(collection.id() + handle);
            if (running != null && running.expiry > now + LIFETIME.toMillis() / 2) {
                return running;
            }
        }
        String sql = "UPDATE ranked_query SET expires_at = ? WHERE collection_id = ? AND id = ? AND expires_at > ?"
                + " RETURNING query, slots, counted, expires_at";
        Optional<Stored> renewed = collections.compute(
                collection,
                () -> catalog.find(sql, Stored::read, now + LIFETIME.toMillis(), collection.id(), handle, now));
        Stored stored = renewed.orElseThrow(
                () -> new ServiceException(ErrorCode.UNKNOWN_OBJECT, "The query has expired; search again"));
        return hold(collection, handle, start(collection, forests.leaves(collection), stored));
    }

    private Running start(StoredCollection collection, Forests.Leaves leaves, Stored stored) {
        return new Running(
                forests.evaluator(collection).open(stored.query),
                forests.forest(collection, leaves, stored.slots, stored.counted),
                stored.expiry);
    }

    private Running hold(StoredCollection collection, String handle, Running running) {
        synchronized (open) {
            open.put(collection.id() + handle, running);
            if (open.size() > HELD_OPEN) {
                open.remove(open.keySet().iterator().next());
            }
        }
        return running;
    }

    private record Stored(byte[] query, int slots, BitSet counted, long expiry) {
        static Stored read(ResultSet row, int number) throws SQLException {
            return new Stored(row.getBytes(1), row.getInt(2), BitSet.valueOf(Catalog.bytes(row, 3)), row.getLong(4));
        }
    }

    private record Running(Evaluator.Scorer scorer, Forest forest, long expiry) {}
}
