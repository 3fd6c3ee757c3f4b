package org.veilsearch.protocol.internal;

import java.util.List;
import org.veilsearch.core.internal.codec.Format;

/**
 * A stored document, without its original. Its parts are empty unless it is intact.
 *
 * @param arrivedAt in milliseconds since 1970
 * @param invitation the label of the token that sent it
 * @param indexHash in a ranked inbox, the SHA-256 of its index as the service received it
 */
public record DocumentReply(
        State state,
        long arrivedAt,
        String invitation,
        byte[] indexHash,
        byte[] wrappedKey,
        byte[] record,
        byte[] text) {
    private static final Format FORMAT = new Format("DORP", 1, "stored document");
    private static final List<State> STATES = List.of(State.INTACT, State.MISSING, State.DAMAGED);

    public static DocumentReply without(State state) {
        return new DocumentReply(state, 0, "", new byte[0], new byte[0], new byte[0], new byte[0]);
    }

    /** The reply for a grant's recipient, which has a {@link SharedKey} in place of the owner's wrap. */
    public DocumentReply withKey(byte[] key) {
        return state == State.INTACT
                ? new DocumentReply(state, arrivedAt, invitation, indexHash, key, record, text)
                : this;
    }

    public static DocumentReply decode(byte[] frame) {
        return FORMAT.decodeWithChecksum(
                frame,
                in -> new DocumentReply(
                        STATES.get(in.i32(0, STATES.size() - 1)),
                        in.i64(),
                        in.string(),
                        in.bytes(),
                        in.bytes(),
                        in.bytes(),
                        in.bytes()));
    }

    public byte[] encode() {
        return FORMAT.encoder()
                .i32(STATES.indexOf(state))
                .i64(arrivedAt)
                .string(invitation)
                .bytes(indexHash)
                .bytes(wrappedKey)
                .bytes(record)
                .bytes(text)
                .finishWithChecksum();
    }

    public enum State {
        INTACT,
        MISSING,

        /** The stored bytes are not those that the service received. */
        DAMAGED
    }
}
