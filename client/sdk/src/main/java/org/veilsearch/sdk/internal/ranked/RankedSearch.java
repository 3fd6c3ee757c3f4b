package org.veilsearch.sdk.internal.ranked;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.VeilsearchException;
import org.veilsearch.protocol.internal.DocumentId;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.protocol.internal.Limits;
import org.veilsearch.protocol.internal.RankedRound;
import org.veilsearch.sdk.Scheme;
import org.veilsearch.sdk.SearchOptions;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.concurrent.ParallelRequests;
import org.veilsearch.sdk.internal.document.DocumentReader;
import org.veilsearch.sdk.internal.document.OpenDocument;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.inbox.SetAside;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.internal.ranked.TopK;

/** One ranked search: the audit if one is due, and then the rounds of {@link TopK}. */
final class RankedSearch {
    // Each request should be answered well within the connection's patience.

    private static final int SLOW_GROUPS_PER_REQUEST = 8;

    private final Access access;
    private final DocumentReader reader;
    private final Indexer indexer;
    private final QueryKey key;
    private final RankedQuery query;
    private final Map<Integer, Summary> documents = new HashMap<>();
    private final List<String> setAside = new ArrayList<>();

    private final IndexAudit audit;
    private IndexAudit.Progress audited;

    // Both follow from what the audit has counted.
    private Weights weights;
    private QueryKey.Question question;

    private String handle = "";
    private int ranges = 1;
    private int failedChecks;

    RankedSearch(Access access, DocumentReader reader, Indexer indexer, QueryKey key, RankedQuery query) {
        this.access = access;
        this.reader = reader;
        this.indexer = indexer;
        this.key = key;
        this.query = query;
        this.audit = new IndexAudit(access, reader, indexer);
        this.audited = audit.progress();
        this.weights = weigh();
        this.question = newQuestion();
    }

    /** The k best documents with their scores, best first. A flat search reads no sum, so it is the way round a wrong one. */
    List<Map.Entry<Summary, Integer>> run(int k, SearchOptions options, List<String> problems) {
        List<Map.Entry<Summary, Integer>> best = run(k, options, options.flat());
        if (failedChecks > 0 && !options.flat()) {
            question = newQuestion();
            best = run(k, options, true);
            if (failedChecks == 0) {
                setAside.add(
                        access.profile().id()
                                + ": some of this inbox's sums are wrong, so the search ran again without them; have the service's derived sums deleted");
            }
        }
        if (failedChecks > 0) {
            setAside.add(access.profile().id()
                    + ": some of the service's answers are wrong, so hits may be missing; verify the inbox");
        }
        problems.addAll(new LinkedHashSet<>(setAside));
        return best;
    }

    private Weights weigh() {
        Census census = audited.census();
        int most = indexer.indexKey().shape().maxPositions();
        return Weights.of(
                query.terms(most, term -> census.frequency(indexer.senderKey().hash(term))), indexer, census);
    }

    private QueryKey.Question newQuestion() {
        return key.ask(weights.positions(), weights.ofPositions());
    }

    private List<Map.Entry<Summary, Integer>> run(int k, SearchOptions options, boolean flat) {
        ranges = flat ? options.ranges() : 1;
        TopK search = new TopK(indexer.indexKey().shape(), audited.slots(), k, flat, weights.greatest());
        RankedRound.Reply first = open(search, false);
        if (!audited.fits(first) || audited.slots() < first.slots()) {
            audited = audit.advance(
                    audited.fits(first) ? audited : audit.start(), first.slots(), options.auditListener());
            weights = weigh();
            question = newQuestion();
            search = new TopK(indexer.indexKey().shape(), audited.slots(), k, flat, weights.greatest());
            first = open(search, true);
        }
        if (!audited.fits(first)) {
            throw new VeilsearchException(
                    "The inbox's history changed during the search, as after a restore; search again");
        }
        BitSet live = first.live();
        audited.rejected().forEach((slot, rejection) -> {
            if (live.get(slot)) {
                setAside.add(rejection.report());
            }
        });
        finishRound(search, audited.slots(), ranges > 1 ? null : first);
        while (!search.round().isEmpty()) {
            finishRound(search, audited.slots(), null);
        }
        failedChecks = search.failedChecks();
        return search.result().stream()
                .map(hit -> Map.entry(requireNonNull(documents.get(hit.slot())), hit.score()))
                .toList();
    }

    private RankedRound.Reply open(TopK search, boolean evenIfBehind) {
        List<Integer> excluded = audited.rejected().keySet().stream().sorted().toList();
        // A replica may hold on to the version that an earlier opening had.
        handle = Ids.random();
        // Ranges can start only once every replica can find the query, so their opening asks for nothing.
        return ask(
                new RankedRound.Opening(question.message(), audited.slots(), excluded, evenIfBehind),
                ranges > 1 ? new TopK.Round(List.of(), List.of()) : search.round(),
                0);
    }

    /** Makes the round's requests, but for the first if the opening was that. */
    private void finishRound(TopK search, int slots, RankedRound.@Nullable Reply first) {
        TopK.Round round = search.round();
        List<int[]> bounds = new ArrayList<>();
        Map<Integer, TopK.Truth> truths = new HashMap<>();
        int parts = (int) IntStream.iterate(
                        0,
                        part -> (part == 0 && first != null)
                                || !part(round, part).isEmpty(),
                        part -> part + 1)
                .count();
        List<RankedRound.Reply> replies = ParallelRequests.ask(
                parts, ranges, part -> part == 0 && first != null ? first : ask(null, round, part));
        for (int part = 0; part < parts; part++) {
            RankedRound.Reply reply = replies.get(part);
            int[] sizes = part(round, part).groups().stream()
                    .mapToInt(group -> indexer.indexKey().shape().size(group, slots))
                    .toArray();
            bounds.addAll(question.decode(reply.scores(), sizes));
            List<DocumentReader.Fetched> opened = reply.documents().parallelStream()
                    .map(found -> reader.open(new DocumentId(found.id()), found.document(), false))
                    .toList();
            for (int i = 0; i < opened.size(); i++) {
                int slot = reply.documents().get(i).slot();
                SetAside.unlessSetAside(reader, opened.get(i), setAside)
                        .ifPresent(document -> truths.put(slot, truth(slot, document)));
            }
        }
        truths.keySet().retainAll(new HashSet<>(round.documents()));
        search.accept(bounds, truths);
    }

    private TopK.Truth truth(int slot, OpenDocument document) {
        documents.put(slot, document.stampedSummary());
        Map<String, Integer> scores = indexer.read(document.record()).scores();
        return new TopK.Truth(
                weights.bound(indexer.counters(scores)), query.holds(scores.keySet()) ? weights.score(scores) : 0);
    }

    private TopK.Round part(TopK.Round round, int part) {
        int most = indexer.indexKey().shape().batched() ? Limits.RANKED_NODES_PER_ROUND : SLOW_GROUPS_PER_REQUEST;
        int groups = Math.min(most, (round.groups().size() + ranges - 1) / ranges);
        return new TopK.Round(
                round.groups().stream().skip((long) part * groups).limit(groups).toList(),
                round.documents().stream()
                        .skip((long) part * Limits.RANKED_RECORDS_PER_ROUND)
                        .limit(Limits.RANKED_RECORDS_PER_ROUND)
                        .toList());
    }

    private RankedRound.Reply ask(RankedRound.@Nullable Opening opening, TopK.Round round, int number) {
        TopK.Round part = part(round, number);
        List<RankedRound.Node> nodes = part.groups().stream()
                .map(group -> new RankedRound.Node(group.level(), group.index()))
                .toList();
        return RankedRound.Reply.decode(access.api()
                .search(Scheme.RANKED.toString(), new RankedRound(handle, opening, nodes, part.documents()).encode()));
    }
}
