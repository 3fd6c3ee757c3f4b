package org.veilsearch.sdk.internal.compact;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.util.AttributeFactory;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** The stems of some passages' words, as Lucene's tokens. Stop words and unspaced scripts have none. */
final class StemTokens extends TokenStream {
    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final Analyser analyser;
    private final Stemmer stemmer;
    private Iterator<String> passages = Collections.emptyIterator();
    private String passage = "";
    private WordScanner scanner;

    StemTokens(Analyser analyser, Stemmer stemmer) {
        super(AttributeFactory.DEFAULT_ATTRIBUTE_FACTORY);
        this.analyser = analyser;
        this.stemmer = stemmer;
        this.scanner = analyser.scan("");
    }

    void start(List<String> texts) {
        passages = texts.iterator();
        scanner = analyser.scan("");
    }

    @Override
    public boolean incrementToken() {
        while (true) {
            if (scanner.next()) {
                boolean unspaced = scanner.buffer()[0] >= 0x80 && Terms.isUnspaced(scanner.word());
                BytesRef stem = unspaced ? null : stemmer.stem(passage, scanner.start(), scanner.end());
                if (stem != null) {
                    term.setBytesRef(stem);
                    step.setPositionIncrement(1);
                    return true;
                }
            } else if (passages.hasNext()) {
                passage = passages.next();
                scanner = analyser.scan(passage);
            } else {
                return false;
            }
        }
    }
}
