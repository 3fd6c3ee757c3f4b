package org.veilsearch.protocol.internal;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/** A stream of messages, each after its length, so that neither side holds a whole batch. */
public final class Frames {
    private Frames() {}

    public static long length(byte[] frame) {
        return Integer.BYTES + (long) frame.length;
    }

    public static void write(OutputStream out, byte[] frame) throws IOException {
        out.write(ByteBuffer.allocate(Integer.BYTES).putInt(frame.length).array());
        out.write(frame);
    }

    /** Memory grows with the bytes that arrive, and not with the length that is claimed. */
    public static byte[] read(InputStream in) throws IOException {
        return read(in, length -> {});
    }

    /** Tells {@code admit} the length before the frame is read, so that it can refuse by throwing. */
    public static byte[] read(InputStream in, IntConsumer admit) throws IOException {
        int length = new DataInputStream(in).readInt();
        admit.accept(length);
        InvalidMessageException.require(
                length >= 0 && length <= Limits.MESSAGE_BYTES, "A frame has up to " + Limits.MESSAGE_BYTES + " bytes");
        byte[] frame = in.readNBytes(length);
        if (frame.length < length) {
            throw new EOFException("a frame is cut short");
        }
        return frame;
    }
}
