package org.veilsearch.sdk.internal.inbox;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.sdk.Document;
import org.veilsearch.sdk.SentBy;
import org.veilsearch.sdk.internal.document.Incoming;
import org.veilsearch.sdk.internal.document.Summary;
import org.veilsearch.sdk.internal.keys.Origin;
import org.veilsearch.sdk.internal.state.InboxLedger;

/** What a client keeps of an inbox. Only it has the key that seals these, so they are read here without that. */
public final class InboxCacheParsers {
    private InboxCacheParsers() {}

    public static List<Parser> all() {
        Summary summary = Incoming.read(
                        Document.ofText("memo", "gas"), new Incoming.Circumstances(null, Map.of(), "", 0))
                .summary();
        Origin origin = new Origin(new Origin.Sender(SentBy.INVITATION, Forgery.ID, "label"), Forgery.ID, 1, 2);
        Encoder stripe = new Encoder();
        new InboxSummaries.Stripe(Map.of(
                        new InboxLedger.Arrived(1, summary.id()),
                        summary.withStamp(Summary.Stamp.of(Instant.EPOCH, "", origin))))
                .writeTo(stripe);
        return List.of(
                Parser.of(
                        "ISUM",
                        fields -> Forgery.format("ISUM")
                                .decodeFields(fields, InboxSummaries.Stripe::read)
                                .writeTo(new Encoder()),
                        stripe.finish()),
                Parser.of(
                        "seri",
                        fields -> Forgery.format("NOTE").decodeFields(fields, Withheld::readChecked),
                        new Encoder().i32(1).string(Forgery.ID).i64(7).finish()));
    }
}
