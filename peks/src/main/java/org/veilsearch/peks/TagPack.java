package org.veilsearch.peks;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Arrays;
import java.util.List;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.ring.WindowScan;

/**
 * Compact tags laid out for a {@link TagScanner}, outside the Java heap. A pack holds up to 2 GiB. Its rows carry no
 * checksum, since a scan runs at the speed of memory: whoever stores a pack must check it for damage.
 */
public final class TagPack {
    private static final Format FORMAT = new Format("PKPA", 1, "pack of PEKS tags");

    /** Padded so that the rows of a mapped file start on a cache line. */
    private static final int HEADER_BYTES = 64;

    private final NtruParameters parameters;
    private final ByteBuffer rows;

    private TagPack(NtruParameters parameters, ByteBuffer rows) {
        this.parameters = parameters;
        this.rows = rows;
    }

    /** Packs tags in memory. */
    public static TagPack of(NtruParameters parameters, List<CompactTag> tags) {
        ByteBuffer rows = WindowScan.allocate(rowsBytes(parameters, tags.size()));
        for (CompactTag tag : tags) {
            parameters.requireSame(tag.parameters());
            rows.put(tag.toRow());
        }
        return new TagPack(parameters, rows.flip());
    }

    /** Reads what a {@link Writer} wrote. A direct buffer, such as a mapped file, is used in place. */
    public static TagPack wrap(ByteBuffer encoded) {
        return FORMAT.decode(encoded, in -> {
            NtruParameters parameters = NtruParameters.read(in);
            int count = in.i32(0, Integer.MAX_VALUE);
            byte[] padding = in.raw(HEADER_BYTES - (encoded.remaining() - in.remaining()));
            in.require(Arrays.equals(padding, new byte[padding.length]), "its header has stray bytes");
            ByteBuffer rows = in.view((long) count * WindowScan.rowBytes(parameters.degree()));
            return new TagPack(
                    parameters,
                    rows.isDirect()
                            ? rows
                            : WindowScan.allocate(rows.remaining()).put(rows).flip());
        });
    }

    /** The parameter set of its tags. */
    public NtruParameters parameters() {
        return parameters;
    }

    /** The number of tags. */
    public int size() {
        return rows.remaining() / WindowScan.rowBytes(parameters.degree());
    }

    /** Some of the tags, without a copy. */
    public TagPack slice(int first, int count) {
        return new TagPack(parameters, rows(first, count));
    }

    ByteBuffer rows(int first, int count) {
        return rows.slice(rowsBytes(parameters, first), rowsBytes(parameters, count));
    }

    private static int rowsBytes(NtruParameters parameters, int count) {
        long bytes = (long) count * WindowScan.rowBytes(parameters.degree());
        if (count < 0 || bytes > Integer.MAX_VALUE - 4 * HEADER_BYTES) {
            throw new IllegalArgumentException("A pack holds up to 2 GiB, not " + count + " tags; use several");
        }
        return (int) bytes;
    }

    /** Streams a pack whose number of tags is known beforehand. */
    public static final class Writer {
        private final OutputStream out;
        private final NtruParameters parameters;
        private int bytesLeft;

        /** Writes the header of a pack of so many tags. */
        public Writer(OutputStream out, NtruParameters parameters, int count) throws IOException {
            this.out = out;
            this.parameters = parameters;
            this.bytesLeft = rowsBytes(parameters, count);
            out.write(Arrays.copyOf(
                    parameters.writeTo(FORMAT.encoder()).i32(count).finish(), HEADER_BYTES));
        }

        /** Writes the next tag. */
        public void add(CompactTag tag) throws IOException {
            claim(tag.parameters(), 1);
            out.write(tag.toRow());
        }

        /** Writes all the tags of a pack or a slice. */
        public void addAll(TagPack pack) throws IOException {
            claim(pack.parameters, pack.size());
            Channels.newChannel(out).write(pack.rows.duplicate());
        }

        /** Checks that all the tags came. It leaves the stream open. */
        public void finish() {
            if (bytesLeft != 0) {
                throw new IllegalStateException("The pack has fewer tags than were announced");
            }
        }

        private void claim(NtruParameters given, int count) {
            parameters.requireSame(given);
            if (rowsBytes(parameters, count) > bytesLeft) {
                throw new IllegalStateException("The pack has more tags than were announced");
            }
            bytesLeft -= rowsBytes(parameters, count);
        }
    }
}
