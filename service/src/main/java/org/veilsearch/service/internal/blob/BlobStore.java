package org.veilsearch.service.internal.blob;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Immutable objects by id. A missing one is a {@link NoSuchFileException}. */
public interface BlobStore {
    Upload create(String id) throws IOException;

    /** The object's bytes from a position on. An {@link EOFException} says at once that it has fewer than the length. */
    InputStream open(String id, long position, long length) throws IOException;

    /** A local file with the object's bytes, to map. */
    Path file(String id) throws IOException;

    /** Does nothing if the object is missing. */
    void delete(String id) throws IOException;

    /** An object that is being written. */
    interface Upload extends Closeable {
        OutputStream stream();

        /** Returns when the object is durable. */
        void finish() throws IOException;
    }
}
