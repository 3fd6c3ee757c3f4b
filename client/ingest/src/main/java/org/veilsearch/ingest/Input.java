package org.veilsearch.ingest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** A file that the walk found, or bytes that are no file and have no path. One with a skip reason cannot be read. */
record Input(
        String name,
        @Nullable Path path,
        Document.Original bytes,
        long sizeBytes,
        @Nullable String skipReason) {
    static Input file(String name, Path path, long sizeBytes) {
        return new Input(name, path, () -> Files.newInputStream(path), sizeBytes, null);
    }

    static Input skipped(String name, Path path, String reason) {
        return new Input(name, path, InputStream::nullInputStream, 0, reason);
    }

    /** Says why reading failed, as a phrase about the file. */
    static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission to read it is denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "it no longer exists";
        }
        if (failure instanceof FileSystemLoopException) {
            return "it is a link to a folder that holds it";
        }
        String detail = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return detail == null ? "it cannot be read" : "it cannot be read (" + detail + ")";
    }
}
