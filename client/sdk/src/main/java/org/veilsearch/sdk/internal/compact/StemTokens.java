package org.veilsearch.sdk.internal.compact;

import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.util.AttributeFactory;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/**
 * The stems of some passages' words, as Lucene's tokens with their frequencies. Stop words and unspaced scripts have none.
 * A stem that occurs only as the very word is left out, since {@link StemQuery} finds it among the words. That halves the field.
 */
final class StemTokens extends TokenStream {
    /** Stands for the stems that are left out, so that the field keeps the length by which BM25 weighs it. */
    private static final BytesRef LEFT_OUT = new BytesRef(":");

    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
    private final Analyser analyser;
    private final Stemmer stemmer;
    private Iterator<Map.Entry<BytesRef, Occurrences>> stems = Collections.emptyIterator();
    private int leftOut;

    StemTokens(Analyser analyser, Stemmer stemmer) {
        super(AttributeFactory.DEFAULT_ATTRIBUTE_FACTORY);
        this.analyser = analyser;
        this.stemmer = stemmer;
    }

    void start(List<String> passages) {
        Map<BytesRef, Occurrences> found = new HashMap<>();
        for (String passage : passages) {
            for (WordScanner scanner = analyser.scan(passage); scanner.next(); ) {
                boolean unspaced = scanner.buffer()[0] >= 0x80 && Terms.isUnspaced(scanner.word());
                BytesRef stem = unspaced ? null : stemmer.stem(passage, scanner.start(), scanner.end());
                if (stem != null) {
                    Occurrences occurrences = found.computeIfAbsent(stem, unused -> new Occurrences());
                    occurrences.count++;
                    occurrences.inflected |= !spells(stem, scanner);
                }
            }
        }
        stems = found.entrySet().iterator();
        leftOut = 0;
    }

    @Override
    public boolean incrementToken() {
        while (stems.hasNext()) {
            Map.Entry<BytesRef, Occurrences> stem = stems.next();
            if (stem.getValue().inflected || !stemmer.isOwnStem(stem.getKey())) {
                return give(stem.getKey(), stem.getValue().count);
            }
            leftOut += stem.getValue().count;
        }
        int count = leftOut;
        leftOut = 0;
        return count > 0 && give(LEFT_OUT, count);
    }

    private boolean give(BytesRef stem, int count) {
        term.setBytesRef(stem);
        step.setPositionIncrement(1);
        frequency.setTermFrequency(count);
        return true;
    }

    /** Only ASCII passes, since a byte of any other character is negative. */
    private static boolean spells(BytesRef stem, WordScanner word) {
        boolean same = stem.length == word.length();
        for (int i = 0; same && i < stem.length; i++) {
            same = stem.bytes[stem.offset + i] == word.buffer()[i];
        }
        return same;
    }

    private static final class Occurrences {
        int count;
        boolean inflected;
    }
}
