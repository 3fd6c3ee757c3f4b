package org.veilsearch.sdk.internal.language;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Reduces words to their stems, for one thread. Its cache gives each word one slot, so words that were chosen to collide
 * cost no more than new ones. The cache starts small, since a snippet needs few slots and an import many.
 */
public final class Stemmer {
    private static final int FIRST_SLOTS = 1 << 8;
    private static final int MAX_SLOTS = 1 << 16;

    /** No language inflects a longer word. Such a word is neither stemmed nor cached. */
    private static final int MAX_WORD_CHARS = 128;

    private record Entry(String word, @Nullable BytesRef stem) {}

    private final @Nullable Analyzer analyzer;
    private @Nullable Entry[] cache = new Entry[FIRST_SLOTS];
    private int misses;

    Stemmer(@Nullable Analyzer analyzer) {
        this.analyzer = analyzer;
    }

    /**
     * The folded stem of the word whose original characters lie between the indexes, or null for a stop word. The result
     * stays valid and is shared, so the caller must not change it.
     */
    public @Nullable BytesRef stem(String text, int start, int end) {
        if (end - start > MAX_WORD_CHARS) {
            return term(Folding.word(text.substring(start, end)));
        }
        int hash = 0;
        for (int i = start; i < end; i++) {
            hash = (hash + text.charAt(i)) * 0x9E3779B1;
        }
        hash >>>= 16;
        Entry entry = cache[hash & (cache.length - 1)];
        if (entry == null || entry.word.length() != end - start || !text.startsWith(entry.word, start)) {
            if (cache.length < MAX_SLOTS && ++misses > cache.length) {
                cache = new Entry[16 * cache.length];
            }
            String word = text.substring(start, end);
            entry = new Entry(word, analyse(word));
            cache[hash & (cache.length - 1)] = entry;
        }
        return entry.stem;
    }

    /** Whether a word that is spelt like this stem has it as its stem. */
    public boolean isOwnStem(BytesRef stem) {
        String word = stem.utf8ToString();
        return stem.equals(stem(word, 0, word.length()));
    }

    private @Nullable BytesRef analyse(String word) {
        if (analyzer == null) {
            return term(Folding.word(word));
        }
        StringBuilder stem = new StringBuilder();
        try (TokenStream tokens = analyzer.tokenStream("", Folding.composed(word))) {
            CharTermAttribute token = tokens.addAttribute(CharTermAttribute.class);
            PositionIncrementAttribute skipped = tokens.addAttribute(PositionIncrementAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                stem.append(token.buffer(), 0, token.length());
            }
            tokens.end();
            // A stop word leaves a skipped position behind. Letters that Lucene's tokenizer does not know leave none.
            if (stem.isEmpty() && skipped.getPositionIncrement() > 0) {
                return null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String folded = Folding.word(stem.toString());
        return term(folded.isEmpty() ? Folding.word(word) : folded);
    }

    private static BytesRef term(String folded) {
        return new BytesRef(Shortening.fit(folded));
    }
}
