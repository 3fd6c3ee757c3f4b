package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.internal.document.DocumentRecord;
import org.veilsearch.sdk.internal.segment.IndexedDocument;

/**
 * Says whether a segment has a document as it would be indexed now: its text, and a sum of hashes of its terms
 * with their positions. Both sides are authenticated, so the sum only has to catch faults.
 */
final class LuceneChecker implements BiPredicate<Integer, IndexedDocument> {
    private final LuceneSegment segment;
    private final LuceneDocuments fields;
    private final long[] sums;

    LuceneChecker(LuceneFormat format, LuceneSegment segment) throws IOException {
        this.segment = segment;
        this.fields = new LuceneDocuments(format.access().analyser(), format.language());
        this.sums = new long[segment.length()];
        for (FieldInfo field : segment.reader().getFieldInfos()) {
            TermsEnum terms = org.apache.lucene.index.Terms.getTerms(segment.reader(), field.name)
                    .iterator();
            PostingsEnum documents = null;
            for (BytesRef term = terms.next(); term != null; term = terms.next()) {
                documents = terms.postings(documents, PostingsEnum.POSITIONS);
                while (documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    for (int left = documents.freq(); left > 0; left--) {
                        sums[documents.docID()] += hash(field.name, term, documents.nextPosition());
                    }
                }
            }
        }
    }

    @Override
    public boolean test(Integer number, IndexedDocument document) {
        DocumentRecord record = document.record();
        long sum =
                fields
                        .of(record.metadata(), record.summary().fields(), document.text(), document.indexedText())
                        .stream()
                        .filter(field -> field.tokenStreamValue() != null)
                        .mapToLong(field -> LuceneSegment.reading(() -> sum(field)))
                        .sum();
        return sum == sums[number] && segment.text(number).equals(document.text());
    }

    /** Lucene gives -1 as the position where a field has none. */
    private static long sum(Field field) throws IOException {
        TokenStream tokens = field.tokenStreamValue();
        TermToBytesRefAttribute term = tokens.getAttribute(TermToBytesRefAttribute.class);
        PositionIncrementAttribute step = tokens.getAttribute(PositionIncrementAttribute.class);
        boolean hasPositions = field.fieldType().indexOptions() == IndexOptions.DOCS_AND_FREQS_AND_POSITIONS;
        TermFrequencyAttribute times = tokens.addAttribute(TermFrequencyAttribute.class);
        long sum = 0;
        for (int position = -1; tokens.incrementToken(); ) {
            position += hasPositions ? step.getPositionIncrement() : 0;
            sum += times.getTermFrequency() * hash(field.name(), term.getBytesRef(), position);
        }
        return sum;
    }

    private static long hash(String field, BytesRef term, int position) {
        return new SplittableRandom(((long) (field.hashCode() ^ term.hashCode()) << Integer.SIZE) + position)
                .nextLong();
    }
}
