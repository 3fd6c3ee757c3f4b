package org.veilsearch.search;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.veilsearch.core.internal.codec.Encoder;

/**
 * A fresh key, and the one ciphertext that it encrypted. The ciphertext is written on demand, as often as needed, since
 * it can be far larger than the heap. Keep this object on the owner's side: it holds the key.
 *
 * @param <K> the kind of key
 */
public final class Setup<K> {
    static final int MAX_BYTES = Integer.MAX_VALUE - 64;

    private final K key;
    private final List<Piece> pieces;

    Setup(K key, Piece... pieces) {
        this.key = key;
        this.pieces = List.of(pieces);
        checkedLength(length());
    }

    /** An index of any scheme: its header, its T-set after that one's length, and its filter. */
    static <K> Setup<K> ofIndex(K key, Encoder header, Setup<TSetKey> lists, Piece filter) {
        return new Setup<>(key, Piece.of(header.i32((int) lists.length()).finish()), lists.asPiece(), filter);
    }

    /** The key, which stays with the owner. */
    public K key() {
        return key;
    }

    /** The ciphertext's length in bytes. */
    public long length() {
        return pieces.stream().mapToLong(Piece::length).sum();
    }

    /** Writes the ciphertext, and leaves the stream open. */
    public void writeTo(OutputStream out) throws IOException {
        for (Piece piece : pieces) {
            piece.writer.writeTo(out);
        }
    }

    /** The whole ciphertext, on the heap. */
    public ByteBuffer toBuffer() {
        ByteBuffer buffer = ByteBuffer.allocate((int) length());
        try {
            writeTo(new OutputStream() {
                @Override
                public void write(int value) {
                    buffer.put((byte) value);
                }

                @Override
                public void write(byte[] bytes, int offset, int length) {
                    buffer.put(bytes, offset, length);
                }
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return buffer.flip();
    }

    /** The ciphertext, to nest in another. */
    Piece asPiece() {
        return new Piece(length(), this::writeTo);
    }

    static int checkedLength(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new IllegalArgumentException(
                    "An index holds up to 2 GiB, and this one needs " + bytes + " bytes; split the documents");
        }
        return (int) bytes;
    }

    record Piece(long length, Writer writer) {
        static Piece of(byte[] bytes) {
            return new Piece(bytes.length, out -> out.write(bytes));
        }
    }

    interface Writer {
        void writeTo(OutputStream out) throws IOException;
    }
}
