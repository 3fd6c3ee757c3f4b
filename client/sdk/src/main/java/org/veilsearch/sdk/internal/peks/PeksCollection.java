package org.veilsearch.sdk.internal.peks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.Page;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.inbox.InboxCollection;
import org.veilsearch.sdk.internal.inbox.SenderKey;
import org.veilsearch.sdk.internal.query.QueryParser;
import org.veilsearch.sdk.internal.text.Analyser;

/** Searches an inbox by trapdoors. The service's matches are hints, which each document's record must confirm. */
final class PeksCollection extends InboxCollection {
    private final SecretBytes encodedKey;

    /** Decoded on first use, since only searches need the sampler's tables. */
    private volatile @Nullable PeksPrivateKey key;

    PeksCollection(Access access, SenderKey senderKey, SecretBytes encodedKey) {
        super(access, senderKey);
        this.encodedKey = encodedKey;
    }

    @Override
    public SearchResult search(String typed, SearchOptions options) {
        Analyser analyser = access.analyser();
        KeywordQuery query = new KeywordQuery(QueryParser.parse(typed, analyser));
        Map<String, Set<String>> tagged = scan(query.trapdoorTerms());
        List<Summary> matches = new ArrayList<>();
        List<String> setAside = new ArrayList<>();
        reader.fetch(tagged.isEmpty() ? ids() : query.candidates(tagged), false)
                .forEachRemaining(fetched -> unlessSetAside(fetched, setAside).ifPresent(document -> {
                    if (!bearsOut(document, tagged)) {
                        setAside.add(fetched.id()
                                + ": it carries a tag for a keyword that its record lacks; remove it by its id");
                    } else if (query.holds(document.record(), analyser)) {
                        matches.add(document.stampedSummary());
                    }
                }));
        List<Hit> hits = Page.hits(
                matches,
                options,
                ids -> reader.snippets(ids, query.query(), analyser, fetched -> unlessSetAside(fetched, setAside)));
        return new Page(matches.size(), hits, 0, setAside);
    }

    private static boolean bearsOut(OpenDocument document, Map<String, Set<String>> tagged) {
        return tagged.entrySet().stream()
                .allMatch(term -> !term.getValue().contains(document.summary().id())
                        || document.record().tagged().contains(term.getKey()));
    }

    /** The trapdoors go in the order of their hashes, which says nothing of the words or the query. */
    private Map<String, Set<String>> scan(List<String> terms) {
        List<String> ordered = terms.stream()
                .sorted(Comparator.comparing(senderKey::hash, Arrays::compare))
                .toList();
        Map<String, Set<String>> tagged = new HashMap<>();
        for (int from = 0; from < ordered.size(); from += Limits.TRAPDOORS) {
            List<String> some = ordered.subList(from, Math.min(ordered.size(), from + Limits.TRAPDOORS));
            byte[] request = PeksSearch.encodeRequest(some.stream()
                    .map(term -> key().trapdoor(senderKey.hash(term)).encode())
                    .toList());
            List<List<String>> matches = PeksSearch.decodeReply(access.api().search(scheme(), request), some.size());
            for (int i = 0; i < some.size(); i++) {
                tagged.put(some.get(i), new HashSet<>(matches.get(i)));
            }
        }
        return tagged;
    }

    private PeksPrivateKey key() {
        PeksPrivateKey decoded = key;
        if (decoded == null) {
            decoded = PeksPrivateKey.decode(encodedKey);
            key = decoded;
        }
        return decoded;
    }
}
