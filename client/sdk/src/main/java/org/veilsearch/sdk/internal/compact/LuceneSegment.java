package org.veilsearch.sdk.internal.compact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.BitSet;
import java.util.function.IntSupplier;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.sdk.internal.pages.SealedFile;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.Vocabulary;

/** One segment, open for one operation. Lucene's reader is shared and knows of no removals; those are the manifest's. */
record LuceneSegment(Segment segment, SealedFile file, DirectoryReader index) implements Vocabulary.Source, Bits {
    static LuceneSegment of(Segment segment, SealedFile file) {
        DirectoryReader index = file.parsed(
                DirectoryReader.class, content -> reading(() -> DirectoryReader.open(new PackedDirectory(content))));
        if (index.leaves().size() != 1 || index.maxDoc() != segment.documents()) {
            throw PackedDirectory.FORMAT.damaged("it has other documents than the manifest says");
        }
        return new LuceneSegment(segment, file, index);
    }

    /** Pages fail with their own error, so an exception of Lucene's is about what they hold. */
    static <T> T reading(IOSupplier<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw (DamagedDataException)
                    PackedDirectory.FORMAT.damaged("Lucene cannot read it").initCause(e);
        }
    }

    CodecReader reader() {
        return (CodecReader) index.leaves().get(0).reader();
    }

    /** Whether the document of this number is live. */
    @Override
    public boolean get(int number) {
        return !segment.removed().get(number);
    }

    @Override
    public int length() {
        return segment.documents();
    }

    /** Null if all are, as Lucene has it. */
    @Nullable
    Bits liveDocuments() {
        return segment.removed().isEmpty() ? null : this;
    }

    /** The reader as a merge takes it. */
    CodecReader withoutRemoved() {
        return new FilterCodecReader(reader()) {
            @Override
            public @Nullable Bits getLiveDocs() {
                return liveDocuments();
            }

            @Override
            public int numDocs() {
                return segment.liveCount();
            }

            @Override
            public @Nullable CacheHelper getCoreCacheHelper() {
                return null;
            }

            @Override
            public @Nullable CacheHelper getReaderCacheHelper() {
                return null;
            }
        };
    }

    String text(int number) {
        return new String(textBytes(number), UTF_8);
    }

    /** Inflating texts is nearly half of a search, and a user's next search or page often shows the same documents. */
    String textOfHit(int number) {
        return new String(file.extract(number, () -> textBytes(number)), UTF_8);
    }

    @Override
    public int count(String term) {
        return reading(() -> {
            TermsEnum terms = termsLike(term).iterator();
            return terms.seekExact(new BytesRef(term)) ? liveCount(terms) : 0;
        });
    }

    @Override
    public void visitFrom(String lowest, Vocabulary.Visitor visitor) {
        reading(() -> {
            TermsEnum terms = termsLike(lowest).iterator();
            return terms.seekCeil(new BytesRef(lowest)) != TermsEnum.SeekStatus.END && visit(terms, visitor);
        });
    }

    @Override
    public void visitSimilar(Vocabulary.Spellings spellings, Vocabulary.Visitor visitor) {
        reading(() -> {
            TermsEnum terms = spellings.automaton().getTermsEnum(termsLike(""));
            return terms.next() != null && visit(terms, visitor);
        });
    }

    private byte[] textBytes(int number) {
        return LuceneDocuments.textBytes(reading(() -> reader().storedFields().document(number)));
    }

    private boolean visit(TermsEnum terms, Vocabulary.Visitor visitor) throws IOException {
        IntSupplier count = () -> reading(() -> liveCount(terms));
        while (visitor.visit(terms.term().utf8ToString(), count)) {
            if (terms.next() == null) {
                return true;
            }
        }
        return false;
    }

    private org.apache.lucene.index.Terms termsLike(String term) throws IOException {
        return org.apache.lucene.index.Terms.getTerms(reader(), LuceneDocuments.fieldOf(term));
    }

    /** It skips from one removed document to the next, since those are few. */
    private int liveCount(TermsEnum terms) throws IOException {
        int count = terms.docFreq();
        BitSet removed = segment.removed();
        PostingsEnum documents = removed.isEmpty() ? null : terms.postings(null, PostingsEnum.NONE);
        for (int next = removed.nextSetBit(0); documents != null && next >= 0; ) {
            if (documents.advance(next) == DocIdSetIterator.NO_MORE_DOCS) {
                break;
            }
            count -= removed.get(documents.docID()) ? 1 : 0;
            next = removed.nextSetBit(documents.docID() + 1);
        }
        return count;
    }
}
