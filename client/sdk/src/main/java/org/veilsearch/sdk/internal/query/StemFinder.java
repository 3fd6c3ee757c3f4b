package org.veilsearch.sdk.internal.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.CharArrayMap;
import org.apache.lucene.util.BytesRef;
import org.veilsearch.sdk.internal.language.Stemmer;
import org.veilsearch.sdk.internal.text.WordScanner;

/** Finds those words of a free text that have stems, in any inflection or as they were typed. Each stem is one part. */
final class StemFinder implements Finder {
    private final Map<BytesRef, Integer> byStem = new HashMap<>();
    private final CharArrayMap<Integer> byWord = new CharArrayMap<>(16, false);
    private final Stemmer stemmer;

    StemFinder(List<Condition.AnyWord.Word> words, Stemmer stemmer) {
        this.stemmer = stemmer;
        for (Condition.AnyWord.Word word : words) {
            if (word.stem() != null) {
                byWord.put(word.folded(), byStem.computeIfAbsent(word.stem(), unused -> byStem.size()));
            }
        }
    }

    @Override
    public int parts() {
        return byStem.size();
    }

    @Override
    public boolean advance(WordScanner scanner, Places places) {
        Integer part = byWord.get(scanner.buffer(), 0, scanner.length());
        if (part == null && !byStem.isEmpty()) {
            part = byStem.get(stemmer.stem(scanner.text(), scanner.start(), scanner.end()));
        }
        if (part != null) {
            places.add(part, scanner.start(), scanner.end());
        }
        return part != null;
    }
}
