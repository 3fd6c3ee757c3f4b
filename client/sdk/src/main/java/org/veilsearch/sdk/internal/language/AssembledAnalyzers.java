package org.veilsearch.sdk.internal.language;

import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fa.PersianStemFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;

/** Analyzers for the languages that have a stemmer in Lucene, but no analyzer that uses it. */
final class AssembledAnalyzers {
    private AssembledAnalyzers() {}

    static Analyzer persian() {
        Analyzer unstemmed = new PersianAnalyzer();
        return new AnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
            @Override
            protected Analyzer getWrappedAnalyzer(String field) {
                return unstemmed;
            }

            @Override
            protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents words) {
                return new TokenStreamComponents(words.getSource(), new PersianStemFilter(words.getTokenStream()));
            }
        };
    }

    static Analyzer yiddish() {
        return new Analyzer() {
            @Override
            protected TokenStreamComponents createComponents(String field) {
                KeywordTokenizer word = new KeywordTokenizer();
                return new TokenStreamComponents(word, new SnowballFilter(word, "Yiddish"));
            }
        };
    }
}
