package org.veilsearch.sdk.internal.hxt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.protocol.internal.ObjectId;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.concurrent.ParallelRequests;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.Search;

/**
 * Runs a query's lookups on the segments that the service searches. Each round of the scheme is one request for all of
 * them, unless they have so many candidates that they must go in groups to fit in memory.
 *
 * <p>The exchange is HXT's checked one. Every request is settled before any outcome is known, and nothing is tried again,
 * so that the service cannot learn one term's outcome from what follows.
 */
record RemoteLookups(Access access, List<Lookup> lookups) {
    /** A test takes about half a kilobyte of memory. */
    private static final int TESTS_IN_A_GROUP = 8192;

    private static final int GROUPS_AT_ONCE = 3;

    /** The answers to the lookups, by segment. */
    Map<ObjectId, List<Lookup.Answer>> ask(List<ListSegment> segments) {
        List<List<ListSegment>> groups = lookups.isEmpty() ? List.of() : groups(segments);
        Map<ObjectId, List<Lookup.Answer>> answers = new HashMap<>();
        ParallelRequests.ask(groups.size(), GROUPS_AT_ONCE, group -> askGroup(groups.get(group)))
                .forEach(answers::putAll);
        return answers;
    }

    private List<List<ListSegment>> groups(List<ListSegment> segments) {
        List<List<ListSegment>> groups = new ArrayList<>();
        long room = 0;
        for (ListSegment segment : segments) {
            long tests = Lookup.tests(lookups, segment.dictionary());
            if (groups.isEmpty() || tests > room) {
                groups.add(new ArrayList<>());
                room = TESTS_IN_A_GROUP;
            }
            groups.get(groups.size() - 1).add(segment);
            room -= tests;
        }
        return groups;
    }

    private Map<ObjectId, List<Lookup.Answer>> askGroup(List<ListSegment> segments) {
        Map<ObjectId, List<List<Search<int[]>>>> searches = new HashMap<>();
        List<Running> running = new ArrayList<>();
        for (ListSegment segment : segments) {
            HxtKey key = HxtKey.decode(segment.segment().formatKey())
                    .withPairs(segment.dictionary().pairs());
            List<List<Search<int[]>>> started = lookups.stream()
                    .map(lookup -> start(key, segment.dictionary().count(lookup.term()), lookup))
                    .toList();
            searches.put(segment.segment().id(), started);
            started.stream().flatMap(List::stream).forEach(search -> running.add(new Running(segment.index(), search)));
        }
        try {
            while (!running.isEmpty()) {
                exchange(running);
                running.removeIf(each -> each.search.isDone());
            }
        } catch (DamagedDataException e) {
            throw wrongAnswer();
        }
        Map<ObjectId, List<Lookup.Answer>> answers = new HashMap<>();
        searches.forEach((segment, done) ->
                answers.put(segment, done.stream().map(RemoteLookups::answer).toList()));
        return answers;
    }

    /** HXT answers only conjunctions, so a lookup is one for the required terms and one more for each optional term. */
    private static List<Search<int[]>> start(HxtKey key, int count, Lookup lookup) {
        Stream<List<String>> withOptional = lookup.optional().stream()
                .map(term -> Stream.concat(lookup.required().stream(), Stream.of(term))
                        .toList());
        return Stream.concat(Stream.of(lookup.required()), withOptional)
                .map(further -> key.checkedSearch(lookup.term(), count, further))
                .toList();
    }

    private static Lookup.Answer answer(List<Search<int[]>> searches) {
        List<BitSet> found =
                searches.stream().map(search -> Lookup.setOf(search.result())).toList();
        return new Lookup.Answer(found.get(0), found.subList(1, found.size()));
    }

    private void exchange(List<Running> running) {
        IndexRound requests = new IndexRound(running.stream()
                .map(each -> new IndexRound.Part(each.index.hex(), each.search.request()))
                .toList());
        List<IndexRound.Part> answers = IndexRound.decode(
                        access.api().search(access.profile().scheme().toString(), requests.encode()))
                .parts();
        if (answers.size() != running.size()) {
            throw wrongAnswer();
        }
        IntStream.range(0, answers.size())
                .parallel()
                .forEach(i -> running.get(i).search.accept(answers.get(i).message()));
    }

    private DamagedDataException wrongAnswer() {
        return new DamagedDataException(
                "The service's index of '" + access.profile().name()
                        + "' is damaged, or its answer was altered; try again, and then verify and reindex the collection");
    }

    private record Running(ObjectId index, Search<?> search) {}
}
