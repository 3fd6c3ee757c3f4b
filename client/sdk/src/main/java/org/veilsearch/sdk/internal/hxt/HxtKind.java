package org.veilsearch.sdk.internal.hxt;

import org.veilsearch.sdk.internal.access.Access;
import org.veilsearch.sdk.internal.segment.SegmentFormat;
import org.veilsearch.sdk.internal.segment.SegmentKind;

/** Full text that the service searches. */
public final class HxtKind extends SegmentKind {
    @Override
    protected SegmentFormat format(Access access, Settings settings) {
        return new ListFormat(access, settings.localBytes());
    }
}
