package org.veilsearch.sdk.internal.compact;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.sdk.IndexListener;
import org.veilsearch.sdk.internal.segment.Segment;
import org.veilsearch.sdk.internal.segment.View;

/**
 * Indexes that this client builds for segments of another format or of none, from all their texts, and keeps in its cache. A stand-in
 * has its segment's numbers, with a blank for each document that was removed before it was built.
 */
final class StandIns {
    private static final String KIND = "index";
    private static final String BLANKS = "blanks";

    private final LuceneFormat format;
    private final View view;
    private final long total;
    private long done;

    StandIns(LuceneFormat format, View view, List<Segment> segments) {
        this.format = format;
        this.view = view;
        this.total = segments.stream()
                .filter(segment -> !view.files().hasDerived(segment, KIND))
                .mapToLong(Segment::liveCount)
                .sum();
    }

    LuceneSegment open(Segment segment) {
        LuceneSegment standIn = open(segment, KIND);
        String noted = LuceneSegment.reading(
                () -> standIn.index().getIndexCommit().getUserData().getOrDefault(BLANKS, ""));
        BitSet revived = BitSet.valueOf(Base64.getDecoder().decode(noted));
        revived.andNot(segment.removed());
        // Only a restore brings a removed document back.
        return revived.isEmpty()
                ? standIn
                : open(
                        segment,
                        KIND
                                + HexFormat.of()
                                        .formatHex(Primitives.sha256()
                                                .digest(segment.removed().toByteArray())));
    }

    private LuceneSegment open(Segment segment, String kind) {
        return LuceneSegment.of(segment, view.files().derived(segment, kind, out -> build(segment, out)));
    }

    private void build(Segment segment, OutputStream out) throws IOException {
        try (LuceneBuilder builder = new LuceneBuilder(format)) {
            view.readInOrder(segment, (document, number) -> {
                builder.addBlanksUpTo(number);
                builder.add(document);
                done++;
                format.access().reportProgress(IndexListener.Step.REBUILD, done, Math.max(done, total));
            });
            builder.addBlanksUpTo(segment.documents());
            builder.writeTo(
                    out,
                    Map.of(
                            BLANKS,
                            Base64.getEncoder().encodeToString(segment.removed().toByteArray())));
        }
    }
}
