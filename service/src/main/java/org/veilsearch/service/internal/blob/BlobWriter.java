package org.veilsearch.service.internal.blob;

import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32C;
import org.veilsearch.core.internal.DurableFiles;
import org.veilsearch.protocol.internal.ErrorCode;
import org.veilsearch.service.internal.failure.ServiceException;

/** Writes a blob and counts it. Its failures are the store's, and so are never mistaken for a broken connection. */
public final class BlobWriter extends OutputStream {
    private final String id;
    private final BlobStore.Upload upload;
    private final Blobs blobs;
    private final CRC32C checksum = new CRC32C();
    private long size;
    private boolean finished;
    private boolean kept;

    BlobWriter(String id, BlobStore.Upload upload, Blobs blobs) {
        this.id = id;
        this.upload = upload;
        this.blobs = blobs;
    }

    public long size() {
        return size;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            upload.write(bytes, offset, length);
        } catch (IOException e) {
            throw failed(e);
        }
        checksum.update(bytes, offset, length);
        size += length;
    }

    /** Makes the blob durable. Closing deletes it again unless {@link Blobs#attach} has come between. */
    public Blob finish() {
        try {
            upload.finish();
        } catch (IOException e) {
            throw failed(e);
        }
        finished = true;
        return new Blob(id, size, checksum.getValue());
    }

    /** Makes the blob durable, and leaves it for a later request to attach within a lease. */
    public Blob finishForLater() {
        Blob blob = finish();
        kept = true;
        return blob;
    }

    @Override
    public void close() throws IOException {
        upload.close();
        if (!kept) {
            blobs.discardUnlessAttached(id, finished);
        }
    }

    public static ServiceException failed(IOException cause) {
        return new ServiceException(
                ErrorCode.STORAGE_FAILED,
                "The service cannot write: " + DurableFiles.reason(cause) + "; its operator must check its disk");
    }
}
