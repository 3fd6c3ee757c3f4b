package org.veilsearch.ingest;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.veilsearch.sdk.Document;

/** A file that the walk found, at its real path, or bytes that are no file and have a date and no path. */
record Input(
        String name,
        @Nullable Path path,
        Document.Original bytes,
        long sizeBytes,
        boolean isInMaildir,
        @Nullable Instant date) {
    static Input file(String name, Path path, long sizeBytes, boolean isInMaildir) {
        // A link that has taken the file's place since the walk could lead anywhere.
        return new Input(
                name, path, () -> Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS), sizeBytes, isInMaildir, null);
    }

    /** Says why reading failed, as a phrase about the file. */
    static String reason(IOException failure) {
        if (failure instanceof AccessDeniedException) {
            return "permission to read it is denied";
        }
        if (failure instanceof NoSuchFileException) {
            return "it no longer exists";
        }
        String detail = failure instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return detail == null ? "it cannot be read" : "it cannot be read (" + detail + ")";
    }
}
