package org.veilsearch.sdk.internal.pages;

import java.io.IOException;
import java.io.OutputStream;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.SizeClass;
import org.veilsearch.core.internal.codec.Encoder;

/** Seals what is written to it in pages, for a {@link SealedFile} to read. Closing it ends the file. */
public final class PageWriter extends OutputStream {
    private final OutputStream target;
    private final PageCipher cipher;
    private final byte[] page = new byte[PageCipher.PAGE_BYTES];
    private final byte[] sealed = new byte[PageCipher.SEALED_PAGE_BYTES];
    private int filled;
    private long pages;

    public PageWriter(OutputStream target, SecretBytes key, String context) throws IOException {
        byte[] salt = SecretBytes.random(PageCipher.SALT_BYTES).expose();
        this.target = target;
        this.cipher = new PageCipher(key, context, salt);
        target.write(PageCipher.FORMAT.encoder().raw(salt).finish());
    }

    @Override
    public void write(int value) throws IOException {
        makeRoom();
        page[filled++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int done = 0, some; done < length; done += some, filled += some) {
            makeRoom();
            some = Math.min(length - done, page.length - filled);
            System.arraycopy(bytes, offset + done, page, filled, some);
        }
    }

    @Override
    public void close() throws IOException {
        try (target) {
            long length = pages * page.length + filled;
            byte[] zeros = new byte[page.length];
            long padded = SizeClass.of(length + Long.BYTES, PageCipher.SMALLEST_CLASS);
            for (long left = padded - length - Long.BYTES; left > 0; left -= zeros.length) {
                write(zeros, 0, (int) Math.min(left, zeros.length));
            }
            write(new Encoder().i64(length).finish());
            sealPage(true);
        }
    }

    /** A full page waits for the next byte, since only then is it known not to be the last. */
    private void makeRoom() throws IOException {
        if (filled == page.length) {
            sealPage(false);
        }
    }

    private void sealPage(boolean last) throws IOException {
        target.write(sealed, 0, cipher.seal(pages++, last, page, filled, sealed));
        filled = 0;
    }
}
