package org.veilsearch.benchmarks.ranked;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.search.internal.ranked.Evaluator;
import org.veilsearch.search.internal.ranked.Forest;
import org.veilsearch.search.internal.ranked.Group;
import org.veilsearch.search.internal.ranked.IndexKey;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.internal.ranked.Shape;

/** Runs seeded queries on a corpus, and checks each answer against brute force. Each series has a value for each query. */
public final class Sweep {
    /** The paper's size of a metadata record. */
    public static final int RECORD_BYTES = 512;

    private final Corpus corpus;
    private final QueryKey key = QueryKey.generateLattice();
    private final IndexKey indexKey = key.newIndexKey();
    private final Evaluator evaluator = Evaluator.decode(key.newServerKey());
    private final MemoryStorage storage;

    /** Encrypts the whole corpus for the ring-LWE back end. */
    public Sweep(Corpus corpus) {
        this.corpus = corpus;
        PlainIndex index = new PlainIndex(indexKey.shape(), corpus);
        this.storage = new MemoryStorage(IntStream.range(0, index.slots())
                .mapToObj(slot -> indexKey.encrypt(index.counters(slot), SecretBytes.random(Primitives.KEY_BYTES)))
                .toList());
    }

    /** Searches in the clear, with any number of counters. The series are visits, records and rounds. */
    public Map<String, double[]> count(Shape backEnd, int counters, Point point, int queries) {
        Shape shape = new Shape(
                counters,
                backEnd.fanOut(),
                backEnd.topLevel(),
                backEnd.maxCounter(),
                backEnd.maxPositions(),
                backEnd.batched());
        Corpus part = corpus.first(point.documents);
        PlainIndex index = new PlainIndex(shape, part);
        List<PlainIndex.Walk> walks = new ArrayList<>();
        for (List<String> terms : part.queries(point.terms, queries)) {
            PlainIndex.Query query = index.query(terms);
            PlainIndex.Walk walk = index.search(
                    query,
                    point.k,
                    groups -> groups.stream()
                            .map(group -> index.visit(query, group))
                            .toList());
            query.requireBest(point.k, walk);
            walks.add(walk);
        }
        return Map.of(
                "visits", walks.stream().mapToDouble(PlainIndex.Walk::visits).toArray(),
                "records", walks.stream().mapToDouble(PlainIndex.Walk::records).toArray(),
                "rounds", walks.stream().mapToDouble(PlainIndex.Walk::rounds).toArray());
    }

    /** Searches under ring-LWE. The series are time in nanoseconds, visits, and the bytes of query, answers and records. */
    public Map<String, double[]> measure(Point point, int queries) {
        Corpus part = corpus.first(point.documents);
        PlainIndex index = new PlainIndex(indexKey.shape(), part);
        Forest forest = storage.forest(evaluator, point.documents);
        forest.prepareAll();
        Map<String, DoubleStream.Builder> series = new HashMap<>();
        for (List<String> terms : part.queries(point.terms, queries)) {
            measure(index, forest, index.query(terms), point.k)
                    .forEach((name, value) -> series.computeIfAbsent(name, unused -> DoubleStream.builder())
                            .add(value.doubleValue()));
        }
        return series.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, each -> each.getValue().build().toArray()));
    }

    private Map<String, Number> measure(PlainIndex index, Forest forest, PlainIndex.Query query, int k) {
        List<Integer> answers = new ArrayList<>();
        long start = System.nanoTime();
        QueryKey.Question question = key.ask(query.positions());
        Evaluator.Scorer scorer = evaluator.open(question.message());
        PlainIndex.Walk walk = index.search(query, k, groups -> {
            byte[] answer = scorer.score(forest, groups);
            answers.add(answer.length);
            return question.decode(answer, sizes(index, groups));
        });
        long time = System.nanoTime() - start;
        query.requireBest(k, walk);
        int answerBytes = answers.stream().mapToInt(bytes -> bytes).sum();
        return Map.of(
                "time",
                time,
                "visits",
                walk.visits(),
                "queryBytes",
                question.message().length,
                "roundBytes",
                (double) answerBytes / walk.rounds(),
                "bytes",
                question.message().length + answerBytes + RECORD_BYTES * walk.records());
    }

    private static int[] sizes(PlainIndex index, List<Group> groups) {
        return groups.stream()
                .mapToInt(group -> index.shape().size(group, index.slots()))
                .toArray();
    }

    /** The paper's N, k and |Q|. */
    public record Point(int documents, int k, int terms) {}
}
