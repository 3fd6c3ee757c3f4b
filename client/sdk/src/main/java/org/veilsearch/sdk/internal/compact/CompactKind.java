package org.veilsearch.sdk.internal.compact;

import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentKind;

/** Full text that the service only stores. */
public final class CompactKind extends SegmentKind {
    @Override
    protected SegmentFormat format(Access access, Settings settings) {
        return new LuceneFormat(access, settings.language());
    }

    @Override
    public void preload() {
        Codec.availableCodecs();
        LuceneSegment.reading(() -> new IndexSearcher(new MultiReader()).search(new TermQuery(new Term("", "")), 1));
    }
}
