package org.veilsearch.sdk.internal.hxt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.random.Samplers;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentUpload;
import org.veilsearch.sdk.internal.segment.StoredObject;
import org.veilsearch.sdk.internal.segment.View;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Metadata;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.Postings;
import org.veilsearch.search.Setup;

/** The posting lists of a segment in the making. Its weight is its pairs, plus an allowance for each term and document. */
final class ListBuilder implements SegmentFormat.Builder {
    private static final int WEIGHT_OF_TERM = 4;
    private static final int WEIGHT_OF_DOCUMENT = 16;
    private static final int CHARS_PER_WEIGHT = 8;

    private final Access access;

    private final int localBytes;
    private final Map<String, Numbers> lists = new HashMap<>();
    private int documents;
    private long weight;

    ListBuilder(Access access, int localBytes) {
        this.access = access;

        this.localBytes = localBytes;
    }

    static Set<String> termsOf(Analyser analyser, IndexedDocument document, boolean withAdded) {
        Set<String> terms = analyser.terms(document.record().metadata(), document.indexedText());
        terms.addAll(withAdded ? addedTerms(analyser, document.record().metadata()) : Set.of());
        return terms;
    }

    /** What the first format lacks: the exact values of own fields, copies' mailboxes, and the words of senders and recipients as bare ones. */
    private static Set<String> addedTerms(Analyser analyser, Metadata metadata) {
        String participants = Stream.of(Fields.FROM, Fields.TO)
                .flatMap(field -> analyser.passages(field, metadata, "").stream())
                .collect(Collectors.joining(" "));
        Set<String> terms = analyser.terms(new Metadata("", "", metadata.date(), Map.of(), List.of()), participants);
        terms.addAll(analyser.exactTerms(metadata));
        terms.addAll(analyser.termsOfCopies(metadata));
        return terms;
    }

    @Override
    public boolean tryAdd(IndexedDocument document) {
        Set<String> terms = termsOf(access.analyser(), document, true);
        if (documents > 0 && weight + terms.size() * (1L + WEIGHT_OF_TERM) > ListFormat.MAX_WEIGHT) {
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
        if (!ListSegment.hasAddedTerms(segment)) {
            view.readInOrder(
                    segment,
                    (document, old) -> addedTerms(
                                    access.analyser(), document.record().metadata())
                            .forEach(term -> listOf(term).add(numbers[old])));
        }
    }

    /** The documents are numbered at random, so that a number says nothing of age or origin. */
    @Override
    public SegmentFormat.Built finish(SegmentUpload upload) {
        int[] numbers = Samplers.permutation(RandomStream.fresh(), documents);
        Map<String, int[]> renumbered = new HashMap<>();
        long bytes = 0;
        for (Map.Entry<String, Numbers> list : lists.entrySet()) {
            int[] sorted = IntStream.range(0, list.getValue().size)
                    .map(i -> numbers[list.getValue().values[i]])
                    .sorted()
                    .distinct()
                    .toArray();
            renumbered.put(list.getKey(), sorted);
            bytes += Long.BYTES + list.getKey().length() + (long) Short.BYTES * sorted.length;
        }
        List<Dictionary.Entry> entries = renumbered.entrySet().stream()
                .map(list -> new Dictionary.Entry(new BytesRef(list.getKey().getBytes(UTF_8)), list.getValue()))
                .sorted(Comparator.comparing(Dictionary.Entry::term))
                .toList();
        if (bytes < localBytes) {
            StoredObject both = upload.sealed(out -> {
                Dictionary.write(out, entries);
                PlainLists.write(out, entries);
            });
            return new SegmentFormat.Built(ListSegment.FORMAT, List.of(both), SecretBytes.random(0), weight, numbers);
        }
        Setup<HxtKey> index = HxtKey.setup(Postings.of(renumbered));
        List<StoredObject> objects = List.of(
                upload.sealed(out -> Dictionary.write(out, entries)),
                upload.sealed(out -> PlainLists.write(out, entries)),
                upload.encrypted(index.length(), index::writeTo));
        return new SegmentFormat.Built(ListSegment.FORMAT, objects, index.key().encode(), weight, numbers);
    }

    private int addDocument(Summary document) {
        weight += WEIGHT_OF_DOCUMENT
                + (document.name().length()
                                + document.title().length()
                                + DocumentRecord.writeFields(new Encoder(), document.fields())
                                        .size())
                        / CHARS_PER_WEIGHT;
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
