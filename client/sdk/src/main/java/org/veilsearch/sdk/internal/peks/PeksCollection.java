package org.veilsearch.sdk.internal.peks;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.PeksSearch;
import org.veilsearch.sdk.Hit;
import org.veilsearch.sdk.Query;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.SearchResult;
import org.veilsearch.sdk.Snippet;
import org.veilsearch.sdk.Sort;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.collection.Describer;
import org.veilsearch.sdk.internal.collection.InboxCollection;
import org.veilsearch.sdk.internal.collection.ResultPage;
import org.veilsearch.sdk.internal.concurrent.ParallelRequests;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.http.Batches;
import org.veilsearch.sdk.internal.inbox.SetAside;
import org.veilsearch.sdk.internal.query.ParsedQuery;
import org.veilsearch.sdk.internal.query.QueryContext;
import org.veilsearch.sdk.internal.query.QueryReader;
import org.veilsearch.sdk.internal.text.Analyser;

/** Searches an inbox by trapdoors. The service's matches are hints, which each document's record must confirm. */
final class PeksCollection extends InboxCollection {
    private final Trapdoors trapdoors;
    private final Optional<String> coverageNote;

    PeksCollection(Access access, Trapdoors trapdoors) {
        super(access);
        this.trapdoors = trapdoors;
        this.coverageNote = coverageNote();
    }

    @Override
    public SearchResult search(Query built, SearchOptions options) {
        Analyser analyser = access.analyser();
        Sort sort = ResultPage.byDate(options, "The scheme peks");
        QueryContext context = trapdoors.isFirstFormat()
                ? QueryContext.ofInbox(analyser)
                : QueryContext.ofInboxWithPeople(analyser, term -> !access.isOwner() && trapdoors.has(term));
        ParsedQuery parsed = QueryReader.read(built, context);
        KeywordQuery query = new KeywordQuery(parsed.condition(), trapdoors.isFirstFormat());
        access.ledger().check();
        access.dropOldKeys();
        Map<String, Set<DocumentId>> tagged = scan(query.trapdoorTerms(), options.ranges());
        Confirmation confirmation = new Confirmation(query, tagged);
        confirmation.read(
                confirmation.read(tagged.isEmpty() ? ids() : query.candidates(tagged), query.readsTexts()), true);
        List<Hit> hits =
                ResultPage.hits(new Describer(access), confirmation.matches, options, sort, confirmation::snippets);
        return new ResultPage(confirmation.matches.size(), hits, 0, confirmation.setAside)
                .withAdvice(
                        Stream.concat(parsed.notes().stream(), coverageNote.stream())
                                .toList(),
                        Optional.empty());
    }

    @Override
    protected List<String> audit() {
        return trapdoors.isFirstFormat() ? List.of() : new OmissionCheck(access.owner(), reader).of(ids());
    }

    private Optional<String> coverageNote() {
        if (trapdoors.isFirstFormat()) {
            return Optional.of(upgradeNote("which finds a document only by its few keywords"));
        }
        int words = access.isOwner()
                ? new PeksKind().senderKey(access.owner()).policy().count()
                : Limits.KEYWORDS;
        return words == Limits.KEYWORDS
                ? Optional.empty()
                : Optional.of("'%s' finds a document only by its fields and %s of its words, as it was created."
                        .formatted(name(), words));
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
        for (List<Map.Entry<String, byte[]>> some : Batches.of(ordered, Limits.TRAPDOORS)) {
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

    /** Opens one search's candidates, and keeps those that are hits. */
    private final class Confirmation {
        private final KeywordQuery query;
        private final Map<String, Set<DocumentId>> tagged;
        private final List<Summary> matches = new ArrayList<>();
        private final List<String> setAside = new ArrayList<>();

        /** The searched terms for which a recipient has keys. Whoever shares another of its terms can invent a record. */
        private final Set<String> toProve;

        private final DocumentReader proving;

        Confirmation(KeywordQuery query, Map<String, Set<DocumentId>> tagged) {
            this.query = query;
            this.tagged = tagged;
            this.toProve = access.isOwner() || trapdoors.isFirstFormat()
                    ? Set.of()
                    : query.terms().stream().filter(trapdoors::has).collect(Collectors.toSet());
            this.proving = (toProve.isEmpty() ? reader : access.readerProving(toProve))
                    .rememberingKeys(access.local().memory(), toProve);
        }

        /** Returns the documents that only their texts can decide. */
        List<DocumentId> read(Collection<DocumentId> ids, boolean withText) {
            List<DocumentId> undecided = new ArrayList<>();
            proving.fetch(ids, withText)
                    .forEachRemaining(fetched -> accept(fetched).ifPresent(document -> {
                        Optional<Boolean> isHit =
                                query.decide(document, withText, unproven(document), access.analyser());
                        if (isHit.isEmpty()) {
                            undecided.add(fetched.id());
                        } else if (isHit.get()) {
                            matches.add(document.stampedSummary());
                        }
                    }));
            return undecided;
        }

        Map<DocumentId, Snippet> snippets(List<DocumentId> ids) {
            return proving.snippets(ids, query.query(), access.analyser(), this::accept);
        }

        private Optional<OpenDocument> accept(DocumentReader.Fetched fetched) {
            Optional<OpenDocument> opened = SetAside.unlessSetAside(reader, fetched, setAside);
            if (opened.isPresent() && !bearsOut(opened.get(), tagged)) {
                setAside.add(
                        fetched.id() + ": it carries a tag for a keyword that its record lacks; remove it by its id");
            } else if (opened.isPresent()
                    && unproven(opened.get()).stream()
                            .anyMatch(opened.get().record().tagged()::contains)) {
                setAside.add(fetched.id()
                        + ": its record lists a keyword whose key does not open it; ask the owner to verify");
            } else {
                return opened;
            }
            return Optional.empty();
        }

        private Set<String> unproven(OpenDocument document) {
            return toProve.stream()
                    .filter(term -> !document.binding().provenTerms().contains(term))
                    .collect(Collectors.toSet());
        }
    }
}
