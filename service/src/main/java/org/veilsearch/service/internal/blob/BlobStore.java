package org.veilsearch.service.internal.blob;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Consumer;

/** Immutable objects by id. A missing one is a {@link NoSuchFileException}. */
public interface BlobStore {
    Upload create(String id) throws IOException;

    /** The object's bytes from a position on. An {@link EOFException} says at once that it has fewer than the length. */
    InputStream open(String id, long position, long length) throws IOException;

    /** Lends a local file with the object's bytes, to map. */
    <T> T withFile(String id, FileUser<T> user) throws IOException;

    /** Drops any local copy, and returns whether there was one. */
    boolean forget(String id);

    /** The ids of the local copies. */
    Set<String> copies();

    /** Hears of each local copy that goes to make room. */
    void onEviction(Consumer<String> listener);

    /** Whether each read waits for a network, so that several at once are quicker. */
    boolean isRemote();

    /** Does nothing if the object is missing. */
    void delete(String id) throws IOException;

    /** Fails unless the store answers. */
    void ping() throws IOException;

    /** An object that is being written. */
    interface Upload extends Closeable {
        OutputStream stream();

        /** Returns when the object is durable. */
        void finish() throws IOException;
    }

    interface FileUser<T> {
        T use(Path file) throws IOException;
    }

    /** The store does not answer just now, which says nothing of the object. */
    final class Unavailable extends IOException {
        Unavailable(String reason, Throwable cause) {
            super(reason, cause);
        }
    }
}
