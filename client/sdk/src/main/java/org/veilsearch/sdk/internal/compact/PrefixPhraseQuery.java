package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MultiPhraseQuery;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * A phrase whose last word is a prefix. Lucene's own holds a list open for every word that completes it, so this one runs
 * that on a few hundred words at a time, and needs no limit.
 */
final class PrefixPhraseQuery extends BitSetQuery {
    private static final int WORDS_AT_ONCE = 256;

    private final List<Term> terms;

    PrefixPhraseQuery(List<Term> terms) {
        this.terms = terms;
    }

    @Override
    FixedBitSet documentsOf(IndexSearcher searcher, LeafReaderContext leaf) throws IOException {
        FixedBitSet found = new FixedBitSet(leaf.reader().maxDoc());
        Term start = terms.get(terms.size() - 1);
        TermsEnum words = org.apache.lucene.index.Terms.getTerms(leaf.reader(), start.field())
                .iterator();
        BytesRef word = words.seekCeil(start.bytes()) == TermsEnum.SeekStatus.END ? null : words.term();
        while (word != null && StringHelper.startsWith(word, start.bytes())) {
            List<Term> some = new ArrayList<>();
            for (;
                    word != null && StringHelper.startsWith(word, start.bytes()) && some.size() < WORDS_AT_ONCE;
                    word = words.next()) {
                some.add(new Term(start.field(), word));
            }
            MultiPhraseQuery.Builder phrase = new MultiPhraseQuery.Builder();
            terms.subList(0, terms.size() - 1).forEach(phrase::add);
            Scorer scorer = searcher.createWeight(
                            phrase.add(some.toArray(Term[]::new)).build(), ScoreMode.COMPLETE_NO_SCORES, 1)
                    .scorer(leaf);
            if (scorer != null) {
                found.or(scorer.iterator());
            }
        }
        return found;
    }

    /** The words are plaintext, and exceptions can quote a query. */
    @Override
    public String toString(@Nullable String field) {
        return "PrefixPhraseQuery";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PrefixPhraseQuery query && terms.equals(query.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode();
    }
}
