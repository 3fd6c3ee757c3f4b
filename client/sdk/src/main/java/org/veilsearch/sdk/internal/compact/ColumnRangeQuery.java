package org.veilsearch.sdk.internal.compact;

import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreScorer;
import org.apache.lucene.search.ConstantScoreWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.query.Condition;

/** Finds the documents whose values lie in a range. The columns are those of the searcher's segments, in its order. */
final class ColumnRangeQuery extends Query {
    private final Condition.Range range;
    private final List<FieldColumn> columns;

    ColumnRangeQuery(Condition.Range range, List<FieldColumn> columns) {
        this.range = range;
        this.columns = columns;
    }

    @Override
    public Weight createWeight(IndexSearcher searcher, ScoreMode mode, float boost) {
        return new ConstantScoreWeight(this, boost) {
            @Override
            public Scorer scorer(LeafReaderContext leaf) {
                FixedBitSet matches = columns.get(leaf.ord).inRange(range);
                return new ConstantScoreScorer(this, score(), mode, new BitSetIterator(matches, matches.cardinality()));
            }

            @Override
            public boolean isCacheable(LeafReaderContext leaf) {
                return false;
            }
        };
    }

    @Override
    public void visit(QueryVisitor visitor) {
        visitor.visitLeaf(this);
    }

    @Override
    public String toString(String field) {
        return "a range of " + range.field();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnRangeQuery query && range.equals(query.range);
    }

    @Override
    public int hashCode() {
        return range.hashCode();
    }
}
