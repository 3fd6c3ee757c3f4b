package org.veilsearch.peks;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.ring.WindowScan;
import org.veilsearch.core.internal.tags.SlotScan;

/**
 * Many-word tags laid out for a {@link ManyWordScanner}, outside the Java heap. A pack holds up to 2 GiB. It carries no
 * checksum, since a scan runs at the speed of memory: whoever stores a pack must check it for damage.
 *
 * <p>Tags lie in blocks of 32: first their fronts, which every scan reads, and then their backs, which few do. After the
 * blocks come the base-2 logarithm of each tag's number of slots, and the number of tags.
 */
public final class ManyWordPack {
    private static final Format FORMAT = new Format("MWPA", 1, "pack of many-word tags");

    /** Padded so that the tags of a mapped file start on a cache line. */
    private static final int HEADER_BYTES = 64;

    private static final int BLOCK_TAGS = 32;
    private static final int MAX_BYTES = Integer.MAX_VALUE - (1 << 20);

    private final ByteBuffer blocks;

    /** Where each tag lies, as {@link SlotScan} takes it. */
    private final int[] places;

    private ManyWordPack(ByteBuffer blocks, int[] places) {
        this.blocks = blocks;
        this.places = places;
    }

    /** Packs tags in memory. */
    public static ManyWordPack of(List<ManyWordTag> tags) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            Writer writer = new Writer(out);
            for (ManyWordTag tag : tags) {
                writer.add(tag);
            }
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return wrap(ByteBuffer.wrap(out.toByteArray()));
    }

    /** Reads what a {@link Writer} wrote. A direct buffer, such as a mapped file, is used in place. */
    public static ManyWordPack wrap(ByteBuffer encoded) {
        return FORMAT.decode(encoded, in -> {
            byte[] padding = in.raw(HEADER_BYTES - Format.HEADER_BYTES);
            in.require(Arrays.equals(padding, new byte[padding.length]), "its header has stray bytes");
            ByteBuffer body = in.view(in.remaining() - (long) Integer.BYTES);
            byte[] logarithms = new byte[in.i32(0, body.limit() / SlotScan.frontBytes(SlotScan.MIN_SLOTS))];
            ByteBuffer blocks =
                    body.get(body.limit() - logarithms.length, logarithms).slice(0, body.limit() - logarithms.length);
            long bytes = 0;
            for (byte logarithm : logarithms) {
                int slots = 1 << logarithm;
                in.require(
                        SlotScan.isSlotCount(slots) && Integer.numberOfTrailingZeros(slots) == logarithm,
                        "a tag has no proper number of slots");
                bytes += SlotScan.frontBytes(slots) + SlotScan.backBytes(slots);
            }
            in.require(bytes == blocks.limit(), "its size is not that of its tags");
            return new ManyWordPack(
                    blocks.isDirect()
                            ? blocks
                            : WindowScan.allocate(blocks.limit()).put(blocks).flip(),
                    placesOf(logarithms));
        });
    }

    /** The number of tags. */
    public int size() {
        return places.length / SlotScan.PLACE_INTS;
    }

    /** Some of the tags, without a copy. */
    public ManyWordPack slice(int first, int count) {
        Objects.checkFromIndexSize(first, count, size());
        return new ManyWordPack(
                blocks, Arrays.copyOfRange(places, first * SlotScan.PLACE_INTS, (first + count) * SlotScan.PLACE_INTS));
    }

    List<BitSet> scanWith(SlotScan scan) {
        return scan.scan(blocks, places);
    }

    private static int[] placesOf(byte[] logarithms) {
        int[] places = new int[logarithms.length * SlotScan.PLACE_INTS];
        for (int first = 0, at = 0; first < logarithms.length; first += BLOCK_TAGS) {
            int end = Math.min(logarithms.length, first + BLOCK_TAGS);
            for (int tag = first; tag < end; tag++) {
                places[tag * SlotScan.PLACE_INTS + SlotScan.SLOTS] = 1 << logarithms[tag];
                places[tag * SlotScan.PLACE_INTS + SlotScan.FRONT] = at;
                at += SlotScan.frontBytes(1 << logarithms[tag]);
            }
            for (int tag = first; tag < end; tag++) {
                places[tag * SlotScan.PLACE_INTS + SlotScan.BACK] = at;
                at += SlotScan.backBytes(1 << logarithms[tag]);
            }
        }
        return places;
    }

    /** Streams a pack. It holds back less than a megabyte. */
    public static final class Writer {
        private final OutputStream out;
        private final ByteArrayOutputStream backs = new ByteArrayOutputStream();
        private final ByteArrayOutputStream logarithms = new ByteArrayOutputStream();
        private long bytes;

        /** Writes the header. */
        public Writer(OutputStream out) throws IOException {
            this.out = out;
            out.write(Arrays.copyOf(FORMAT.header(), HEADER_BYTES));
        }

        /** Writes the next tag. */
        public void add(ManyWordTag tag) throws IOException {
            write(tag.slotCount(), SlotScan.front(tag.u(), tag.slots()), SlotScan.back(tag.slots()));
        }

        /** Writes all the tags of a pack or a slice. */
        public void addAll(ManyWordPack pack) throws IOException {
            for (int at = 0; at < pack.places.length; at += SlotScan.PLACE_INTS) {
                int slots = pack.places[at + SlotScan.SLOTS];
                byte[] front = new byte[SlotScan.frontBytes(slots)];
                byte[] back = new byte[SlotScan.backBytes(slots)];
                pack.blocks.get(pack.places[at + SlotScan.FRONT], front).get(pack.places[at + SlotScan.BACK], back);
                write(slots, front, back);
            }
        }

        /** Ends the pack, which cannot be read without this. It leaves the stream open. */
        public void finish() throws IOException {
            backs.writeTo(out);
            logarithms.writeTo(out);
            out.write(new Encoder().i32(logarithms.size()).finish());
        }

        private void write(int slots, byte[] front, byte[] back) throws IOException {
            bytes += front.length + back.length;
            if (bytes > MAX_BYTES) {
                throw new IllegalArgumentException("A pack holds up to 2 GiB; use several");
            }
            out.write(front);
            backs.write(back);
            logarithms.write(Integer.numberOfTrailingZeros(slots));
            if (logarithms.size() % BLOCK_TAGS == 0) {
                backs.writeTo(out);
                backs.reset();
            }
        }
    }
}
