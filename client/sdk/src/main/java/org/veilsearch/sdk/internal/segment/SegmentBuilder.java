package org.veilsearch.sdk.internal.segment;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.sdk.internal.document.Summary;

/** The plaintext of a segment in the making. */
final class SegmentBuilder {
    /** Numbers and counts are stored in 16 bits. */
    static final int MAX_DOCUMENTS = 60_000;

    private static final int WEIGHT_OF_TERM = 4;
    private static final int WEIGHT_OF_DOCUMENT = 16;
    private static final int CHARS_PER_WEIGHT = 8;

    private final List<Summary> documents = new ArrayList<>();
    private final Map<String, Numbers> lists = new HashMap<>();
    private long weight;

    /** Its pairs, plus an allowance for its distinct terms and its table. It bounds memory, and index size. */
    long weight() {
        return weight;
    }

    List<Summary> documents() {
        return documents;
    }

    /** Whether a document with this many terms surely fits. An empty segment takes any. */
    boolean hasRoom(int terms, long maxWeight) {
        return documents.isEmpty()
                || (documents.size() < MAX_DOCUMENTS && weight + terms * (1L + WEIGHT_OF_TERM) <= maxWeight);
    }

    void add(Summary document, Collection<String> terms) {
        int number = addDocument(document);
        for (String term : terms) {
            listOf(term).add(number);
        }
        weight += terms.size();
    }

    /** Copies some documents of another segment. */
    void addAll(SegmentTable table, PlainLists from, BitSet chosen) {
        int[] numbers = new int[table.size()];
        chosen.stream().forEach(old -> numbers[old] = addDocument(table.document(old)));
        for (int index = 0; index < table.dictionary().size(); index++) {
            Numbers list = null;
            for (int old : from.at(index)) {
                if (chosen.get(old)) {
                    list = list == null ? listOf(table.dictionary().termAt(index)) : list;
                    list.add(numbers[old]);
                    weight++;
                }
            }
        }
    }

    /** Numbers the documents at random, so that a number says nothing of age or origin. */
    Shuffled shuffle() {
        int[] numbers = Samplers.permutation(RandomStream.fresh(), documents.size());
        List<Summary> byNumber = new ArrayList<>(documents);
        for (int i = 0; i < numbers.length; i++) {
            byNumber.set(numbers[i], documents.get(i));
        }
        SortedMap<String, int[]> sorted = new TreeMap<>();
        lists.forEach((term, list) -> {
            int[] renumbered = new int[list.size];
            Arrays.setAll(renumbered, i -> numbers[list.values[i]]);
            Arrays.sort(renumbered);
            sorted.put(term, renumbered);
        });
        return new Shuffled(byNumber, sorted);
    }

    private int addDocument(Summary document) {
        documents.add(document);
        weight += WEIGHT_OF_DOCUMENT
                + (document.name().length() + document.title().length()) / CHARS_PER_WEIGHT;
        return documents.size() - 1;
    }

    private Numbers listOf(String term) {
        Numbers list = lists.get(term);
        if (list == null) {
            list = new Numbers();
            lists.put(term, list);
            weight += WEIGHT_OF_TERM;
        }
        return list;
    }

    record Shuffled(List<Summary> documents, SortedMap<String, int[]> lists) {}

    private static final class Numbers {
        char[] values = new char[4];
        int size;

        void add(int number) {
            if (size == values.length) {
                values = Arrays.copyOf(values, 2 * size);
            }
            values[size++] = (char) number;
        }
    }
}
