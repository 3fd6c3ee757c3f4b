package org.veilsearch.sdk.internal.segment;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.protocol.internal.IndexRound;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.concurrent.Ranges;
import org.veilsearch.search.Search;

/**
 * Runs a query's lookups on the segments that the service searches. Each round of the scheme is one request for all of
 * them, unless they have so many candidates that they must go in groups to fit in memory.
 */
record RemoteLookups(Access access, SegmentScheme scheme, View view, List<Lookup> lookups) {
    /** A test moves about half a kilobyte. */
    private static final int TESTS_IN_A_GROUP = 8192;

    private static final int GROUPS_AT_ONCE = 3;

    /** The answers to the lookups, by segment. */
    Map<String, List<Lookup.Answer>> ask() {
        List<List<Segment>> groups = lookups.isEmpty() ? List.of() : groups();
        Map<String, List<Lookup.Answer>> answers = new HashMap<>();
        Ranges.ask(groups.size(), GROUPS_AT_ONCE, group -> ask(groups.get(group)))
                .forEach(answers::putAll);
        return answers;
    }

    private List<List<Segment>> groups() {
        List<List<Segment>> groups = new ArrayList<>();
        long room = 0;
        for (Segment segment : view.segments()) {
            long tests = Lookup.tests(lookups, view.table(segment).dictionary());
            if (groups.isEmpty() || tests > room) {
                groups.add(new ArrayList<>());
                room = TESTS_IN_A_GROUP;
            }
            groups.get(groups.size() - 1).add(segment);
            room -= tests;
        }
        return groups;
    }

    private Map<String, List<Lookup.Answer>> ask(List<Segment> segments) {
        Map<String, SegmentScheme.Asking> asking = new HashMap<>();
        List<Running> running = new ArrayList<>();
        for (Segment segment : segments) {
            Segment.Remote remote = requireNonNull(segment.remote());
            SegmentScheme.Asking started =
                    scheme.ask(remote.indexKey(), view.table(segment).dictionary(), lookups);
            asking.put(segment.id(), started);
            started.searches().forEach(search -> running.add(new Running(remote.index(), search)));
        }
        while (!running.isEmpty()) {
            exchange(running);
            running.removeIf(each -> each.search.isDone());
        }
        Map<String, List<Lookup.Answer>> answers = new HashMap<>();
        asking.forEach((segment, done) -> answers.put(segment, done.answers().get()));
        return answers;
    }

    private void exchange(List<Running> running) {
        IndexRound requests = new IndexRound(running.stream()
                .map(each -> new IndexRound.Part(each.index, each.search.request()))
                .toList());
        List<IndexRound.Part> answers = IndexRound.decode(
                        access.api().search(access.profile().scheme(), requests.encode()))
                .parts();
        if (answers.size() != running.size()) {
            throw new DamagedDataException("The service did not answer for every segment; try again");
        }
        IntStream.range(0, answers.size())
                .parallel()
                .forEach(i -> running.get(i).search.accept(answers.get(i).message()));
    }

    private record Running(String index, Search<?> search) {}
}
