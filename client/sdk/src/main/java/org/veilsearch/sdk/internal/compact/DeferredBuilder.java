package org.veilsearch.sdk.internal.compact;

import java.util.List;
import java.util.stream.IntStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.sdk.internal.segment.IndexedDocument;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentUpload;
import org.veilsearch.sdk.internal.segment.View;

/** A segment in the making that gets a table and no index. Its weight is what its index will have, so it merges in its turn. */
final class DeferredBuilder implements SegmentFormat.Builder {
    static final String FORMAT = "table-only";

    private int documents;
    private long weight;

    @Override
    public boolean tryAdd(IndexedDocument document) {
        long more = LuceneBuilder.weightOf(document);
        if (documents > 0 && weight + more > LuceneFormat.FULL.weight()) {
            return false;
        }
        weight += more;
        documents++;
        return true;
    }

    @Override
    public void addLive(View view, Segment segment) {
        throw new IllegalStateException("A merge builds an index");
    }

    @Override
    public SegmentFormat.Built finish(SegmentUpload upload) {
        return new SegmentFormat.Built(
                FORMAT,
                List.of(),
                SecretBytes.random(0),
                weight,
                IntStream.range(0, documents).toArray());
    }
}
