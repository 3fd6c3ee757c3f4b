package org.veilsearch.sdk.internal.lists;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentUpload;
import org.veilsearch.sdk.internal.segment.StoredObject;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.search.Postings;

/** The posting lists of a segment in the making. Its weight is its pairs, plus an allowance for each term and document. */
final class ListBuilder implements SegmentFormat.Builder {
    private static final int WEIGHT_OF_TERM = 4;
    private static final int WEIGHT_OF_DOCUMENT = 16;
    private static final int CHARS_PER_WEIGHT = 8;

    private final Access access;
    private final ListScheme scheme;
    private final int localBytes;
    private final Map<String, Numbers> lists = new HashMap<>();
    private int documents;
    private long weight;

    ListBuilder(Access access, ListScheme scheme, int localBytes) {
        this.access = access;
        this.scheme = scheme;
        this.localBytes = localBytes;
    }

    static Set<String> termsOf(Analyser analyser, IndexedDocument document) {
        return analyser.terms(document.record().metadata(), document.indexedText());
    }

    @Override
    public boolean tryAdd(IndexedDocument document) {
        Set<String> terms = termsOf(access.analyser(), document);
        if (documents > 0 && weight + terms.size() * (1L + WEIGHT_OF_TERM) > scheme.maxWeight()) {
            return false;
        }
        int number = addDocument(document.record().summary());
        terms.forEach(term -> listOf(term).add(number));
        weight += terms.size();
        return true;
    }

    @Override
    public void addLive(View view, Segment segment) {
        PlainLists from = ListSegment.open(access, view, segment).lists();
        int[] numbers = new int[segment.documents()];
        segment.live().stream()
                .forEach(old -> numbers[old] = addDocument(view.table(segment).document(old)));
        for (int index = 0; index < from.dictionary().size(); index++) {
            Numbers list = null;
            for (int old : from.at(index)) {
                if (!segment.removed().get(old)) {
                    list = list == null ? listOf(from.dictionary().termAt(index)) : list;
                    list.add(numbers[old]);
                    weight++;
                }
            }
        }
    }

    /** The documents are numbered at random, so that a number says nothing of age or origin. */
    @Override
    public SegmentFormat.Built finish(SegmentUpload upload) {
        int[] numbers = Samplers.permutation(RandomStream.fresh(), documents);
        Map<String, int[]> renumbered = new HashMap<>();
        long bytes = 0;
        for (Map.Entry<String, Numbers> list : lists.entrySet()) {
            int[] sorted = new int[list.getValue().size];
            Arrays.setAll(sorted, i -> numbers[list.getValue().values[i]]);
            Arrays.sort(sorted);
            renumbered.put(list.getKey(), sorted);
            bytes += Long.BYTES + list.getKey().length() + (long) Short.BYTES * sorted.length;
        }
        if (bytes < localBytes) {
            List<Dictionary.Entry> entries = entries(renumbered, (term, list) -> new byte[0]);
            StoredObject both = upload.sealed(out -> {
                Dictionary.write(out, entries);
                PlainLists.write(out, entries);
            });
            return new SegmentFormat.Built(ListSegment.FORMAT, List.of(both), SecretBytes.random(0), weight, numbers);
        }
        ListScheme.Encrypted encrypted = scheme.encrypt(Postings.of(renumbered));
        List<Dictionary.Entry> entries = entries(renumbered, encrypted.check());
        List<StoredObject> objects = List.of(
                upload.sealed(out -> Dictionary.write(out, entries)),
                upload.sealed(out -> PlainLists.write(out, entries)),
                upload.encrypted(encrypted.index().length(), encrypted.index()::writeTo));
        return new SegmentFormat.Built(ListSegment.FORMAT, objects, encrypted.key(), weight, numbers);
    }

    private static List<Dictionary.Entry> entries(Map<String, int[]> lists, BiFunction<String, int[], byte[]> check) {
        return lists.entrySet().stream()
                .map(list -> new Dictionary.Entry(
                        new BytesRef(list.getKey().getBytes(UTF_8)),
                        list.getValue(),
                        check.apply(list.getKey(), list.getValue())))
                .sorted(Comparator.comparing(Dictionary.Entry::term))
                .toList();
    }

    private int addDocument(Summary document) {
        weight += WEIGHT_OF_DOCUMENT
                + (document.name().length() + document.title().length()) / CHARS_PER_WEIGHT;
        return documents++;
    }

    private Numbers listOf(String term) {
        return lists.computeIfAbsent(term, unused -> {
            weight += WEIGHT_OF_TERM;
            return new Numbers();
        });
    }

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
