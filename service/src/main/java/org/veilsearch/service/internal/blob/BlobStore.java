package org.veilsearch.service.internal.blob;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.veilsearch.service.internal.failure.ServiceException;

/**
 * Immutable objects by id. A missing one is a {@link NoSuchFileException}. A store that does not answer, which says
 * nothing of the object, is a {@link ServiceException} with the code {@code unavailable}.
 */
public interface BlobStore {
    Upload create(String id) throws IOException;

    /** The object's bytes from a position on. An {@link EOFException} says at once that it has fewer than the length. */
    InputStream open(String id, long position, long length) throws IOException;

    /** A local file with the object's bytes, to map. A remote store fetches a copy, which stays until it is dropped. */
    Path localFile(String id, long size) throws IOException;

    /** Deletes the copy that {@link #localFile} fetched, if there is one. */
    default void dropCopy(String id) {}

    /** Whether each read waits for a network, so that several at once are quicker. */
    boolean isRemote();

    /** Deletes the object, unless it is missing already. */
    void delete(String id) throws IOException;

    /** Fails unless the store answers. */
    void ping() throws IOException;

    /** An object that is being written. */
    interface Upload extends Closeable {
        void write(byte[] bytes, int offset, int length) throws IOException;

        /** Returns when the object is durable. */
        void finish() throws IOException;
    }
}
