package org.veilsearch.sdk.internal.keys;

import java.util.List;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.protocol.internal.Ids;
import org.veilsearch.sdk.SentBy;

/**
 * Who sent a document to an inbox, and which of that sender's it is.
 *
 * @param series names one run of numbers of this sender; empty if the document has no number
 * @param number its place in the series, from 1
 * @param last the number of the last document that was uploaded together with it
 */
public record Origin(Sender sender, String series, long number, long last) {
    public static final Origin OWNER = new Origin(new Sender(SentBy.OWNER, "", ""), "", 0, 0);
    public static final Origin UNPROVEN = new Origin(new Sender(SentBy.UNPROVEN, "", ""), "", 0, 0);

    private static final long MAX_NUMBER = 1L << 48;

    public static Origin read(Decoder in) {
        Sender sender = Sender.read(in);
        if (!in.flag()) {
            return new Origin(sender, "", 0, 0);
        }
        String series = Ids.read(in);
        long number = in.i64(1, MAX_NUMBER);
        return new Origin(sender, series, number, in.i64(number, MAX_NUMBER));
    }

    public Encoder writeTo(Encoder out) {
        sender.writeTo(out).flag(isNumbered());
        return isNumbered() ? Ids.write(out, series).i64(number).i64(last) : out;
    }

    public boolean isNumbered() {
        return !series.isEmpty();
    }

    public Origin unnumbered() {
        return new Origin(sender, "", 0, 0);
    }

    /** All that a sender's key is derived from, so that the key proves all of it. An invitation's id is its token's. */
    public record Sender(SentBy kind, String id, String label) {
        /** A kind is stored as its place here. */
        private static final List<SentBy> KINDS = List.of(SentBy.OWNER, SentBy.INVITATION, SentBy.UNPROVEN);

        public static Sender read(Decoder in) {
            return new Sender(KINDS.get(in.i32(0, KINDS.size() - 1)), in.string(), in.string());
        }

        public Encoder writeTo(Encoder out) {
            return out.i32(KINDS.indexOf(kind)).string(id).string(label);
        }

        /** What users call an invitation. */
        public String name() {
            return label.isEmpty() ? id : label;
        }
    }
}
