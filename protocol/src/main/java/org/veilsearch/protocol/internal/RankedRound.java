package org.veilsearch.protocol.internal;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;

/**
 * One round of a ranked search. A document's slot is its sequence number less one.
 *
 * @param handle the client's random name for the query
 * @param opening only in the first round
 * @param documents the slots whose records to return
 */
public record RankedRound(String handle, @Nullable Opening opening, List<Node> nodes, List<Integer> documents) {
    private static final Format FORMAT = new Format("RKRD", 1, "round of a ranked search");
    private static final Format REPLY = new Format("RKRP", 1, "answer to a ranked search");
    private static final int MAX_LEVEL = 16;
    private static final int MOST_EXCLUDED = 1 << 20;

    public static RankedRound decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(encoded, in -> {
            RankedRound round = new RankedRound(
                    Ids.read(in),
                    in.flag()
                            ? new Opening(in.bytes(), slot(in), in.list(MOST_EXCLUDED, RankedRound::slot), in.flag())
                            : null,
                    in.list(Limits.RANKED_NODES_PER_ROUND, each -> new Node(each.i32(0, MAX_LEVEL), slot(each))),
                    in.list(Limits.RANKED_RECORDS_PER_ROUND, RankedRound::slot));
            in.require(new HashSet<>(round.nodes).size() == round.nodes.size(), "it names a node twice");
            return round;
        });
    }

    public byte[] encode() {
        Encoder out = Ids.write(FORMAT.encoder(), handle).flag(opening != null);
        if (opening != null) {
            out.bytes(opening.query)
                    .i32(opening.audited)
                    .list(opening.excluded, Encoder::i32)
                    .flag(opening.evenIfBehind);
        }
        return out.list(nodes, (each, node) -> each.i32(node.level).i32(node.index))
                .list(documents, Encoder::i32)
                .finishWithChecksum();
    }

    private static BitSet members(Decoder in) {
        byte[] bits = in.bytes();
        in.require(bits.length == 0 || bits[bits.length - 1] != 0, "a set ends in zeros");
        return BitSet.valueOf(bits);
    }

    private static int slot(Decoder in) {
        return in.i32(0, Integer.MAX_VALUE);
    }

    /**
     * The query, and the version of the forest that it is to see.
     *
     * @param audited how many slots the client has audited; no later one counts
     * @param excluded the slots that failed the audit
     * @param evenIfBehind whether to answer although later slots exist
     */
    public record Opening(byte[] query, int audited, List<Integer> excluded, boolean evenIfBehind) {}

    public record Node(int level, int index) {}

    /**
     * The answer to a round. All but the scores and documents is only for a first round.
     *
     * @param slots how many the inbox has. If the client's audit does not fit that, nothing was scored
     * @param live those of the audited slots that are not removed
     * @param digest of the indexes in them
     */
    public record Reply(int slots, BitSet live, byte[] digest, byte[] scores, List<Found> documents) {
        public static Reply decode(byte[] encoded) {
            return REPLY.decodeWithChecksum(
                    encoded,
                    in -> new Reply(
                            slot(in),
                            members(in),
                            in.bytes(),
                            in.bytes(),
                            in.list(each ->
                                    new Found(slot(each), Ids.read(each), DocumentReply.decode(each.bytes())))));
        }

        public byte[] encode() {
            return REPLY.encoder()
                    .i32(slots)
                    .bytes(live.toByteArray())
                    .bytes(digest)
                    .bytes(scores)
                    .list(
                            documents,
                            (out, found) ->
                                    Ids.write(out.i32(found.slot), found.id).bytes(found.document.encode()))
                    .finishWithChecksum();
        }
    }

    public record Found(int slot, String id, DocumentReply document) {}
}
