package org.veilsearch.sdk.internal.pages;

import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.BitUtil;
import org.veilsearch.core.internal.codec.Format;

/**
 * Reads a stretch of a {@link SealedFile}'s content, as Lucene reads its own files: numbers are little-endian. It is for
 * one thread. A place outside the stretch is damage, since only the content itself can have pointed there.
 */
public final class PagedInput extends IndexInput implements RandomAccessInput {
    private static final byte[] NO_PAGE = {};

    private final SealedFile file;
    private final long offset;
    private final long length;
    private long position;

    /** The page that was read last. It holds the places from one to the other, and its index of a place is that less base. */
    private byte[] page = NO_PAGE;

    private long from;
    private long until;
    private long base;

    PagedInput(SealedFile file, long offset, long length) {
        super("sealed pages");
        this.file = file;
        this.offset = offset;
        this.length = length;
    }

    /** Reads the header with which the content says what it is. */
    public PagedInput expect(Format format) {
        format.decode(bytesAt(0, Format.HEADER_BYTES), in -> true);
        return slice("", Format.HEADER_BYTES, length - Format.HEADER_BYTES);
    }

    /** The next so many bytes, as an input of their own. */
    public PagedInput next(long size) {
        PagedInput next = slice("", position, size);
        position += size;
        return next;
    }

    public byte[] bytesAt(long place, long size) {
        requireInside(place, size);
        byte[] bytes = new byte[Math.toIntExact(size)];
        seek(place);
        readBytes(bytes, 0, bytes.length);
        return bytes;
    }

    @Override
    public byte readByte(long place) {
        int index = reach(place);
        return page[index];
    }

    @Override
    public short readShort(long place) {
        int index = reach(place);
        return place + Short.BYTES <= until
                ? (short) BitUtil.VH_LE_SHORT.get(page, index)
                : (short) ((readByte(place) & 0xff) | readByte(place + 1) << Byte.SIZE);
    }

    @Override
    public int readInt(long place) {
        int index = reach(place);
        return place + Integer.BYTES <= until
                ? (int) BitUtil.VH_LE_INT.get(page, index)
                : (readShort(place) & 0xffff) | readShort(place + Short.BYTES) << Short.SIZE;
    }

    @Override
    public long readLong(long place) {
        int index = reach(place);
        return place + Long.BYTES <= until
                ? (long) BitUtil.VH_LE_LONG.get(page, index)
                : (readInt(place) & 0xffffffffL) | (long) readInt(place + Integer.BYTES) << Integer.SIZE;
    }

    @Override
    public byte readByte() {
        return readByte(position++);
    }

    @Override
    public int readInt() {
        position += Integer.BYTES;
        return readInt(position - Integer.BYTES);
    }

    @Override
    public long readLong() {
        position += Long.BYTES;
        return readLong(position - Long.BYTES);
    }

    @Override
    public void readBytes(byte[] target, int start, int count) {
        for (int done = 0, some; done < count; done += some, position += some) {
            int index = reach(position);
            some = (int) Math.min(count - done, until - position);
            System.arraycopy(page, index, target, start + done, some);
        }
    }

    @Override
    public long getFilePointer() {
        return position;
    }

    @Override
    public void seek(long place) {
        requireInside(place, 0);
        position = place;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public PagedInput slice(String description, long start, long size) {
        requireInside(start, size);
        return new PagedInput(file, offset + start, size);
    }

    @Override
    public PagedInput clone() {
        return (PagedInput) super.clone();
    }

    /** The file's holders close it. */
    @Override
    public void close() {}

    /** Makes the place's page the current one, and returns the place's index in it. */
    private int reach(long place) {
        if (place < from || place >= until) {
            turnTo(place);
        }
        return (int) (place - base);
    }

    private void turnTo(long place) {
        requireInside(place, 1);
        long number = (offset + place) / PageCipher.PAGE_BYTES;
        page = file.page(number);
        base = number * PageCipher.PAGE_BYTES - offset;
        from = Math.max(0, base);
        until = Math.min(length, base + page.length);
    }

    private void requireInside(long place, long size) {
        if (place < 0 || size < 0 || size > length - place) {
            throw PageCipher.FORMAT.damaged("it points outside itself");
        }
    }
}
