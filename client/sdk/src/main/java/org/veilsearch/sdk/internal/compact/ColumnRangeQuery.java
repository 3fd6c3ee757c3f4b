package org.veilsearch.sdk.internal.compact;

import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.internal.query.Condition;

/** Finds the documents whose values lie in a range. The columns are those of the searcher's segments, in its order. */
final class ColumnRangeQuery extends BitSetQuery {
    private final Condition.Range range;
    private final List<FieldColumn> columns;

    ColumnRangeQuery(Condition.Range range, List<FieldColumn> columns) {
        this.range = range;
        this.columns = columns;
    }

    @Override
    FixedBitSet documentsOf(IndexSearcher searcher, LeafReaderContext leaf) {
        return columns.get(leaf.ord).inRange(range);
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
