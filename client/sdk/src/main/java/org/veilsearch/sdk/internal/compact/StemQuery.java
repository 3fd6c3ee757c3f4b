package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.TermStates;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.TermQuery;
import org.jspecify.annotations.Nullable;

/**
 * A stem that is also a word, which {@link StemTokens} leaves out of some documents. Both terms get the rarity of the two
 * together. Where a document has both, the stem's frequency includes the word's, so the greater score counts.
 */
final class StemQuery extends Query {
    private final List<Term> terms;

    StemQuery(Term stem, Term word) {
        this.terms = List.of(stem, word);
    }

    @Override
    public Query rewrite(IndexSearcher searcher) throws IOException {
        int documents = searcher.count(new DisjunctionMaxQuery(
                terms.stream().<Query>map(TermQuery::new).toList(), 0));
        List<Query> present = new ArrayList<>();
        for (Term term : terms) {
            TermStates states = TermStates.build(searcher, term, true);
            if (states.docFreq() > 0) {
                int others = documents - states.docFreq();
                states.accumulateStatistics(others, others);
                present.add(new TermQuery(term, states));
            }
        }
        return new DisjunctionMaxQuery(present, 0);
    }

    @Override
    public void visit(QueryVisitor visitor) {
        visitor.visitLeaf(this);
    }

    @Override
    public String toString(String field) {
        return "stem";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StemQuery that && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode();
    }
}
