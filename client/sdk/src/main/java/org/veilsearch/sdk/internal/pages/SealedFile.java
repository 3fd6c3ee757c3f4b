package org.veilsearch.sdk.internal.pages;

import com.github.benmanes.caffeine.cache.Cache;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.veilsearch.core.DamagedDataException;
import org.veilsearch.core.SecretBytes;

/**
 * An open file that a {@link PageWriter} wrote. Its pages are opened as they are read, into a cache of bounded size.
 * Thread-safe. It has holders, and the last to close it releases its handle and its pages.
 */
public final class SealedFile implements Closeable {
    private static final int LEAST_EXTRACT_BYTES = 256;
    private static final int MOST_EXTRACT_BYTES = 256 << 10;

    /** The file is not read through a channel, which one reader's interruption would close for all. */
    private final RandomAccessFile file;

    private final Cache<Object, byte[]> pages;
    private final AtomicInteger holders = new AtomicInteger(1);
    private final PageCipher cipher;
    private final long sealedLength;
    private final long lastPage;
    private final long length;
    private volatile boolean damaged;
    private volatile boolean hasExtracts;
    private @Nullable Object parsed;

    /** The caller is the first holder. */
    public SealedFile(Path path, SecretBytes key, String context, Cache<Object, byte[]> pages) throws IOException {
        this.file = new RandomAccessFile(path.toFile(), "r");
        this.pages = pages;
        try {
            sealedLength = file.length();
            byte[] salt = PageCipher.FORMAT.decode(read(0, PageCipher.START), in -> in.raw(PageCipher.SALT_BYTES));
            cipher = new PageCipher(key, context, salt);
            lastPage = (sealedLength - PageCipher.START - 1) / PageCipher.SEALED_PAGE_BYTES;
            byte[] last = page(lastPage);
            length = last.length < Long.BYTES ? -1 : ByteBuffer.wrap(last).getLong(last.length - Long.BYTES);
            if (length < 0 || length > lastPage * PageCipher.PAGE_BYTES + last.length - Long.BYTES) {
                throw PageCipher.FORMAT.damaged("its padding is wrong");
            }
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** A reader of the content, for one thread. */
    public PagedInput content() {
        return new PagedInput(this, 0, length);
    }

    /** What the function makes of the content. It is made once, and lives as long as the file is open. */
    public synchronized <T> T parsed(Class<T> type, Function<PagedInput, T> parse) {
        if (parsed == null) {
            parsed = parse.apply(content());
        }
        return type.cast(parsed);
    }

    /** Bytes that are costly to get out of the content. They share the pages' cache, and go when the pages do. */
    public byte[] extract(int number, Supplier<byte[]> work) {
        ExtractKey key = new ExtractKey(this, number);
        byte[] extract = pages.getIfPresent(key);
        if (extract == null) {
            extract = work.get();
            // The cache weighs only the bytes, so it would take any number of tiny ones. A huge one would displace
            // much.
            if (extract.length >= LEAST_EXTRACT_BYTES && extract.length <= MOST_EXTRACT_BYTES) {
                hasExtracts = true;
                pages.put(key, extract);
            }
        }
        return extract;
    }

    public long sealedLength() {
        return sealedLength;
    }

    /** Whether a page has failed to open. */
    public boolean isDamaged() {
        return damaged;
    }

    /** Adds a holder, unless the last has already closed the file. */
    public boolean tryHold() {
        return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    @Override
    public void close() {
        if (holders.decrementAndGet() == 0) {
            IOUtils.closeWhileHandlingException(file);
            LongStream.rangeClosed(0, lastPage).forEach(number -> pages.invalidate(new PageKey(this, number)));
            if (hasExtracts) {
                pages.asMap().keySet().removeIf(key -> key instanceof ExtractKey extract && extract.file.equals(this));
            }
        }
    }

    byte[] page(long number) {
        PageKey key = new PageKey(this, number);
        byte[] page = pages.getIfPresent(key);
        if (page == null) {
            try {
                long start = PageCipher.START + number * PageCipher.SEALED_PAGE_BYTES;
                long size =
                        Math.max(PageCipher.TAG_BYTES, Math.min(PageCipher.SEALED_PAGE_BYTES, sealedLength - start));
                page = cipher.open(number, number == lastPage, read(start, (int) size));
            } catch (DamagedDataException e) {
                damaged = true;
                throw e;
            }
            pages.put(key, page);
        }
        return page;
    }

    private byte[] read(long start, int size) {
        byte[] bytes = new byte[size];
        synchronized (file) {
            try {
                file.seek(start);
                file.readFully(bytes);
            } catch (IOException e) {
                throw PageCipher.FORMAT.damaged("it is cut short, or its disk cannot be read");
            }
        }
        return bytes;
    }

    private record PageKey(SealedFile file, long number) {}

    private record ExtractKey(SealedFile file, int number) {}
}
