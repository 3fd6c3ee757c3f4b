package org.veilsearch.sdk.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.UnsupportedQueryException;
import org.veilsearch.sdk.internal.Access;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.inbox.InboxCollection;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.internal.ranked.TopK;

/** One ranked search: the audit if one is due, and then the rounds of {@link TopK}. */
final class RankedSearch {
    private final Access access;
    private final DocumentReader reader;
    private final Indexer indexer;
    private final Set<String> terms;
    private final int[] positions;
    private final QueryKey.Question question;
    private final String handle = Ids.random();
    private final Map<Integer, Summary> documents = new HashMap<>();
    private final List<String> setAside;

    RankedSearch(
            Access access,
            DocumentReader reader,
            Indexer indexer,
            QueryKey key,
            Set<String> terms,
            List<String> setAside) {
        int most = indexer.indexKey().shape().maxPositions();
        if (terms.size() > most) {
            throw new UnsupportedQueryException(
                    "This ranked inbox takes up to %d words in a query, and this one has %d; leave some out"
                            .formatted(most, terms.size()));
        }
        this.access = access;
        this.reader = reader;
        this.indexer = indexer;
        this.terms = terms;
        this.setAside = setAside;
        this.positions = terms.stream().mapToInt(indexer::position).distinct().toArray();
        this.question = key.ask(positions);
    }

    /** The k best documents with their scores, best first. */
    List<Map.Entry<Summary, Integer>> run(int k, SearchOptions options) {
        Audit audit = new Audit(access, reader, indexer);
        Audit.Progress audited = audit.progress();
        TopK search = new TopK(indexer.indexKey().shape(), audited.slots(), k, options.flat());
        RankedRound.Reply first = open(audited, search, false);
        if (!audited.fits(first) || audited.slots() < first.slots()) {
            audited = audit.advance(
                    audited.fits(first) ? audited : Audit.Progress.NONE, first.slots(), options.auditListener());
            search = new TopK(indexer.indexKey().shape(), audited.slots(), k, options.flat());
            first = open(audited, search, true);
        }
        Map<Integer, String> rejected = audited.rejected();
        first.stillExcluded().stream()
                .flatMap(slot -> Stream.ofNullable(rejected.get(slot)))
                .map(Audit::report)
                .forEach(setAside::add);
        search.accept(bounds(first, search, audited.slots()), Map.of());
        while (!search.round().isEmpty()) {
            next(search, audited.slots());
        }
        if (search.failedChecks() > 0) {
            setAside.add(access.keys().id()
                    + ": some of this inbox's sums are wrong, so hits may be missing; search flat, and verify it");
        }
        return search.result().stream()
                .map(hit -> Map.entry(requireNonNull(documents.get(hit.slot())), hit.score()))
                .toList();
    }

    private RankedRound.Reply open(Audit.Progress audited, TopK search, boolean evenIfBehind) {
        List<Integer> excluded = audited.rejected().keySet().stream().sorted().toList();
        return ask(
                new RankedRound.Opening(question.message(), audited.slots(), excluded, evenIfBehind),
                search.round().groups(),
                List.of());
    }

    /** It is one request, unless it has very many documents. */
    private void next(TopK search, int slots) {
        List<Integer> wanted = search.round().documents();
        List<int[]> bounds = List.of();
        Map<Integer, TopK.Truth> truths = new HashMap<>();
        for (int from = 0; from == 0 || from < wanted.size(); from += Limits.DOCUMENTS_PER_BATCH) {
            List<Integer> some = wanted.subList(from, Math.min(wanted.size(), from + Limits.DOCUMENTS_PER_BATCH));
            RankedRound.Reply reply = ask(null, from == 0 ? search.round().groups() : List.of(), some);
            bounds = from == 0 ? bounds(reply, search, slots) : bounds;
            List<DocumentReader.Fetched> opened = reply.documents().parallelStream()
                    .map(found -> reader.open(found.id(), found.document(), false))
                    .toList();
            for (int i = 0; i < opened.size(); i++) {
                int slot = reply.documents().get(i).slot();
                InboxCollection.unlessSetAside(opened.get(i), setAside)
                        .ifPresent(document -> truths.put(slot, truth(slot, document)));
            }
        }
        truths.keySet().retainAll(new HashSet<>(wanted));
        search.accept(bounds, truths);
    }

    private TopK.Truth truth(int slot, OpenDocument document) {
        documents.put(slot, document.stampedSummary());
        Map<String, Integer> scores =
                indexer.read(document.record()).map(Indexer.Notes::scores).orElse(Map.of());
        int[] counters = indexer.counters(scores);
        return new TopK.Truth(
                Arrays.stream(positions).map(position -> counters[position]).sum(),
                terms.stream().mapToInt(term -> scores.getOrDefault(term, 0)).sum());
    }

    private List<int[]> bounds(RankedRound.Reply reply, TopK search, int slots) {
        return question.decode(
                reply.scores(),
                search.round().groups().stream()
                        .mapToInt(group -> indexer.indexKey().shape().size(group, slots))
                        .toArray());
    }

    private RankedRound.Reply ask(RankedRound.@Nullable Opening opening, List<Group> groups, List<Integer> slots) {
        List<RankedRound.Node> nodes = groups.stream()
                .map(group -> new RankedRound.Node(group.level(), group.index()))
                .toList();
        return RankedRound.Reply.decode(
                access.api().search(access.keys().scheme(), new RankedRound(handle, opening, nodes, slots).encode()));
    }
}
