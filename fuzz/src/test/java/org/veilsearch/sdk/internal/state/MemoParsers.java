package org.veilsearch.sdk.internal.state;

import java.util.List;
import java.util.Set;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.fuzz.Forgery;
import org.veilsearch.fuzz.Parser;
import org.veilsearch.protocol.internal.Endings;
import org.veilsearch.protocol.internal.Ids;

/** What a client remembers of names, of access and of inboxes. */
public final class MemoParsers {
    private static final String ID = Forgery.ID;
    private static final Format NOTE = new Format("NOTE", 2, "note");

    private MemoParsers() {}

    public static List<Parser> all() {
        Encoder facts = new Encoder();
        new AccessHistory.Facts(2, Set.of(ID), AccessHistory.Duty.ROTATE, false).writeTo(facts);
        InboxLedger.Seen seen = new InboxLedger.Seen(3, List.of(new InboxLedger.Arrived(2, ID)));
        Encoder ledger = new Encoder();
        seen.writeTo(ledger);
        return List.of(
                Parser.of(
                        "accs",
                        fields -> Endings.digestOf(NOTE.decodeFields(fields, AccessHistory.MEMO.reader())
                                .withDuty(AccessHistory.Duty.ROTATE)
                                .ended()),
                        facts.finish()),
                Parser.of(
                        "mean",
                        fields -> Ids.require(NOTE.decodeFields(fields, KnownName.MEMO.reader())),
                        Ids.toBytes(ID)),
                Parser.of(
                        "seen",
                        fields -> NOTE.decodeFields(fields, InboxLedger.Seen::read)
                                .mergedWith(seen),
                        ledger.finish()));
    }
}
