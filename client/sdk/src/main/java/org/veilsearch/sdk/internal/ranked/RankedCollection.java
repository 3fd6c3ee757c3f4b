package org.veilsearch.sdk.internal.ranked;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Messages;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.collection.InboxCollection;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.inbox.SetAside;
import org.veilsearch.sdk.internal.query.Condition;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;

/** A ranked inbox, as its owner has it. */
final class RankedCollection extends InboxCollection {
    /** A decoded key takes about this much memory, with the tables that Paillier builds. */
    private static final int DECODED_KEY_BYTES = 4 << 20;

    private final Supplier<Keys> keys;

    RankedCollection(Access access, SenderKey senderKey, SecretBytes queryKey) {
        super(access);
        this.keys = () -> access.local()
                .memory()
                .keep(
                        queryKey,
                        DECODED_KEY_BYTES,
                        () -> new Keys(
                                QueryKey.decode(queryKey),
                                new Indexer(senderKey, IndexKey.decode(senderKey.publicKey()))));
    }

    @Override
    public SearchResult search(Query built, SearchOptions options) {
        ResultPage.refuseFields(options, "A ranked inbox");
        if (!options.sort().orElse(Sort.BEST).equals(Sort.BEST)) {
            throw new UnsupportedQueryException(
                    "A ranked inbox finds only the best hits; to sort by date, absorb it into a compact collection");
        }
        ParsedQuery parsed = QueryReader.read(built, QueryContext.ofRankedInbox(access.analyser()));
        Condition query = parsed.condition();
        int k = options.limit() == 0
                ? Integer.MAX_VALUE
                : (int) Math.min(Integer.MAX_VALUE, (long) options.offset() + options.limit());
        List<String> setAside = new ArrayList<>();
        access.ledger().check();
        Keys decoded = keys.get();
        List<Map.Entry<Summary, Integer>> best = new RankedSearch(
                        access, reader, decoded.indexer, decoded.query, new RankedQuery(query, access.analyser()))
                .run(k, options, setAside);
        List<Map.Entry<Summary, Integer>> page = best.subList(Math.min(best.size(), options.offset()), best.size());
        Map<DocumentId, Snippet> snippets = reader.snippets(
                options.snippets()
                        ? page.stream().map(hit -> hit.getKey().documentId()).toList()
                        : List.of(),
                query,
                access.analyser(),
                fetched -> SetAside.unlessSetAside(reader, fetched, setAside));
        Describer describer = new Describer(access);
        List<Hit> hits = page.stream()
                .<Hit>map(hit -> new ResultPage.Found(
                        describer.describe(hit.getKey()),
                        OptionalInt.of(hit.getValue()),
                        OptionalDouble.empty(),
                        Optional.ofNullable(snippets.get(hit.getKey().documentId()))))
                .toList();
        List<String> notes = new ArrayList<>(parsed.notes());
        if (decoded.indexer.senderKey().isFirstFormat()) {
            notes.add(upgradeNote("which ranks by plain counts of a few keywords"));
        }
        return new ResultPage(best.size(), hits, 0, setAside).withAdvice(notes, Optional.empty());
    }

    /** From the start, whatever was audited before. */
    @Override
    protected List<String> audit() {
        int slots = (int) access.api().log(0).stream()
                .mapToLong(Messages.LogEntry::sequence)
                .max()
                .orElse(0);
        IndexAudit audit = new IndexAudit(access, reader, keys.get().indexer);
        return audit.advance(audit.start(), slots, (done, total) -> {}).rejected().values().stream()
                .map(IndexAudit.Rejection::report)
                .toList();
    }

    private record Keys(QueryKey query, Indexer indexer) {}
}
