package org.veilsearch.sdk.internal.compact;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/**
 * The index terms of some passages, as Lucene's tokens. Each word has a position. A character of an unspaced script shares
 * its own with the pair that it ends, so a run is found as its first character and then its pairs.
 */
final class WordTokens extends TokenStream {
    /** Passages lie further apart than any query's nearness reaches. */
    private static final int GAP = 258;

    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final PositionIncrementAttribute step = addAttribute(PositionIncrementAttribute.class);
    private final Analyser analyser;
    private Iterator<Map.Entry<String, List<String>>> fields = Collections.emptyIterator();
    private Iterator<String> passages = Collections.emptyIterator();
    private Iterator<String> wholeTerms = Collections.emptyIterator();
    private String field = Fields.BARE;
    private String prefix = "";
    private WordScanner scanner;
    private String previous = "";
    private @Nullable String pair;
    private int nextStep;

    WordTokens(Analyser analyser) {
        this.analyser = analyser;
        this.scanner = analyser.scan("");
    }

    /** The whole terms come last, all at one position, so that no phrase runs through them. */
    void start(Map<String, List<String>> passagesByField, Set<String> whole) {
        fields = passagesByField.entrySet().iterator();
        passages = Collections.emptyIterator();
        wholeTerms = whole.iterator();
        scanner = analyser.scan("");
        pair = null;
        nextStep = 1;
    }

    @Override
    public boolean incrementToken() {
        if (pair != null) {
            term.setEmpty().append(pair);
            step.setPositionIncrement(0);
            pair = null;
            return true;
        }
        while (!scanner.next()) {
            if (!nextPassage()) {
                return nextWholeTerm();
            }
        }
        int length = prefix.length() + scanner.length();
        if (Terms.surelyFits(length)) {
            char[] buffer = term.resizeBuffer(length);
            prefix.getChars(0, prefix.length(), buffer, 0);
            System.arraycopy(scanner.buffer(), 0, buffer, prefix.length(), scanner.length());
            term.setLength(length);
        } else {
            term.setEmpty().append(Terms.of(field, scanner.word()));
        }
        if (scanner.buffer()[0] >= 0x80) {
            String word = scanner.word();
            pair = scanner.joined() ? Terms.of(field, previous + word) : null;
            previous = word;
        }
        step.setPositionIncrement(nextStep);
        nextStep = 1;
        return true;
    }

    private boolean nextPassage() {
        while (!passages.hasNext()) {
            if (!fields.hasNext()) {
                return false;
            }
            Map.Entry<String, List<String>> next = fields.next();
            field = next.getKey();
            prefix = Terms.start(field, "");
            passages = next.getValue().iterator();
        }
        nextStep = scanner.end() < 0 ? nextStep : GAP;
        scanner = analyser.scan(passages.next());
        return true;
    }

    private boolean nextWholeTerm() {
        if (!wholeTerms.hasNext()) {
            return false;
        }
        term.setEmpty().append(wholeTerms.next());
        step.setPositionIncrement(nextStep == 0 ? 0 : GAP);
        nextStep = 0;
        return true;
    }
}
