package org.veilsearch.sdk.internal.ranked;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.InboxCollection;
import org.veilsearch.sdk.internal.collection.Page;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.query.BuiltQuery;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.state.MemoryBudget;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;

/** A ranked inbox, as its owner has it. */
final class RankedCollection extends InboxCollection {
    /** With the tables that a Paillier key builds. */
    private static final long DECODED_KEY_BYTES = 4 << 20;

    private final Supplier<Keys> keys;

    RankedCollection(Access access, SenderKey senderKey, SecretBytes queryKey) {
        super(access);
        MemoryBudget.Kept<Keys> kept = access.local().budget().keep(decoded -> DECODED_KEY_BYTES);
        this.keys = () -> kept.get(() ->
                new Keys(QueryKey.decode(queryKey), new Indexer(senderKey, IndexKey.decode(senderKey.publicKey()))));
    }

    @Override
    public SearchResult search(Query built, SearchOptions options) {
        Condition query = BuiltQuery.read(built, access.analyser());
        int k = options.limit() == 0
                ? Integer.MAX_VALUE
                : (int) Math.min(Integer.MAX_VALUE, (long) options.offset() + options.limit());
        List<String> setAside = new ArrayList<>();
        List<Map.Entry<Summary, Integer>> best = new RankedSearch(
                        access, reader, keys.get().indexer, keys.get().query, RankedTerms.of(query), setAside)
                .run(k, options);
        List<Map.Entry<Summary, Integer>> page = best.subList(Math.min(best.size(), options.offset()), best.size());
        Map<String, Snippet> snippets = reader.snippets(
                options.snippets() ? page.stream().map(hit -> hit.getKey().id()).toList() : List.of(),
                query,
                access.analyser(),
                fetched -> unlessSetAside(reader, fetched, setAside));
        List<Hit> hits = page.stream()
                .<Hit>map(hit -> new Page.Found(
                        hit.getKey(),
                        OptionalInt.of(hit.getValue()),
                        Optional.ofNullable(snippets.get(hit.getKey().id()))))
                .toList();
        return new Page(best.size(), hits, 0, setAside);
    }

    /** From the start, whatever was audited before. */
    @Override
    protected List<String> audit() {
        int slots = (int) access.api().log(0).stream()
                .mapToLong(Messages.LogEntry::sequence)
                .max()
                .orElse(0);
        return new Audit(access, reader, keys.get().indexer)
                .advance(Audit.Progress.NONE, slots, (done, total) -> {}).rejected().values().stream()
                        .toList();
    }

    private record Keys(QueryKey query, Indexer indexer) {}
}
