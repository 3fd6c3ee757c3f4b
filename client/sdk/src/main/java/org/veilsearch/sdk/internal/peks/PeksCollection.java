package org.veilsearch.sdk.internal.peks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.collection.InboxCollection;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.concurrent.ParallelRequests;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.text.Analyser;

/** Searches an inbox by trapdoors. The service's matches are hints, which each document's record must confirm. */
final class PeksCollection extends InboxCollection {
    private final Trapdoors trapdoors;

    PeksCollection(Access access, Trapdoors trapdoors) {
        super(access);
        this.trapdoors = trapdoors;
    }

    @Override
    public SearchResult search(Query built, SearchOptions options) {
        Analyser analyser = access.analyser();
        Sort sort = ResultPage.byDate(options, "The scheme peks");
        ParsedQuery parsed = QueryReader.read(built, QueryContext.ofInbox(analyser));
        KeywordQuery query = new KeywordQuery(parsed.condition());
        access.ledger().check();
        Map<String, Set<DocumentId>> tagged = scan(query.trapdoorTerms(), options.ranges());
        List<Summary> matches = new ArrayList<>();
        List<String> setAside = new ArrayList<>();
        reader.fetch(tagged.isEmpty() ? ids() : query.candidates(tagged), false)
                .forEachRemaining(fetched -> unlessSetAside(reader, fetched, setAside)
                        .ifPresent(document -> {
                            if (!bearsOut(document, tagged)) {
                                setAside.add(
                                        fetched.id()
                                                + ": it carries a tag for a keyword that its record lacks; remove it by its id");
                            } else if (query.holds(document.record(), analyser)) {
                                matches.add(document.stampedSummary());
                            }
                        }));
        List<Hit> hits = ResultPage.hits(
                new Describer(access),
                matches,
                options,
                sort,
                ids -> reader.snippets(
                        ids, query.query(), analyser, fetched -> unlessSetAside(reader, fetched, setAside)));
        return new ResultPage(matches.size(), hits, 0, setAside).withAdvice(parsed.notes(), Optional.empty());
    }

    private static boolean bearsOut(OpenDocument document, Map<String, Set<DocumentId>> tagged) {
        return tagged.entrySet().stream()
                .allMatch(term -> !term.getValue().contains(document.summary().documentId())
                        || document.record().tagged().contains(term.getKey()));
    }

    /** A recipient who lacks a trapdoor scans for none, and decides on the records of all that it can see. */
    private Map<String, Set<DocumentId>> scan(List<String> terms, int ranges) {
        List<Map.Entry<String, byte[]>> ordered =
                trapdoors.ofAll(terms.stream().allMatch(trapdoors::has) ? terms : List.of());
        Map<String, Set<DocumentId>> tagged = new HashMap<>();
        for (int from = 0; from < ordered.size(); from += Limits.TRAPDOORS) {
            List<Map.Entry<String, byte[]>> some =
                    ordered.subList(from, Math.min(ordered.size(), from + Limits.TRAPDOORS));
            byte[] request = PeksSearch.encodeRequest(
                    some.stream().map(Map.Entry::getValue).toList());
            for (byte[] reply :
                    ParallelRequests.ask(ranges, ranges, range -> access.api().scan(range, ranges, request))) {
                List<List<String>> matches = PeksSearch.decodeReply(reply, some.size());
                for (int i = 0; i < some.size(); i++) {
                    tagged.computeIfAbsent(some.get(i).getKey(), term -> new HashSet<>())
                            .addAll(matches.get(i).stream().map(DocumentId::new).toList());
                }
            }
        }
        return tagged;
    }
}
