package org.veilsearch.benchmarks.endtoend;

import java.io.IOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.veilsearch.sdk.internal.text.Analyser;
import org.veilsearch.sdk.internal.text.Fields;
import org.veilsearch.sdk.internal.text.Terms;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Gives Lucene the terms of bare words. A bigram shares the position of its first character. */
final class WordTokenizer extends Tokenizer {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private final OffsetAttribute offsets = addAttribute(OffsetAttribute.class);
    private final PositionIncrementAttribute increment = addAttribute(PositionIncrementAttribute.class);
    private final Analyser analyser;
    private final char[] chunk = new char[4096];

    private WordScanner scanner;
    private int textLength;
    private boolean wordWaiting;
    private int previousCharacter;
    private int previousStart;

    private WordTokenizer(Analyser analyser) {
        this.analyser = analyser;
        scanner = analyser.scan("");
    }

    /** A new analyzer, for the caller to close, that uses this tokenizer in every field. */
    static Analyzer analyzer(Analyser analyser) {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String fieldName) {
                return new TokenStreamComponents(new WordTokenizer(analyser));
            }
        };
    }

    @Override
    public void reset() throws IOException {
        super.reset();
        StringBuilder text = new StringBuilder();
        for (int count = input.read(chunk); count >= 0; count = input.read(chunk)) {
            text.append(chunk, 0, count);
        }
        scanner = analyser.scan(text.toString());
        textLength = text.length();
        wordWaiting = false;
    }

    @Override
    public boolean incrementToken() {
        clearAttributes();
        if (!wordWaiting) {
            if (!scanner.next()) {
                return false;
            }
            if (scanner.joined()) {
                term.append(Character.toString(previousCharacter)).append(scanner.word());
                offsets.setOffset(correctOffset(previousStart), correctOffset(scanner.end()));
                increment.setPositionIncrement(0);
                wordWaiting = true;
                return true;
            }
        }
        wordWaiting = false;
        if (Terms.surelyFits(scanner.length())) {
            term.copyBuffer(scanner.buffer(), 0, scanner.length());
        } else {
            term.append(Terms.of(Fields.BARE, scanner.word()));
        }
        offsets.setOffset(correctOffset(scanner.start()), correctOffset(scanner.end()));
        previousCharacter = Character.codePointAt(scanner.buffer(), 0, scanner.length());
        previousStart = scanner.start();
        return true;
    }

    @Override
    public void end() throws IOException {
        super.end();
        offsets.setOffset(correctOffset(textLength), correctOffset(textLength));
    }
}
