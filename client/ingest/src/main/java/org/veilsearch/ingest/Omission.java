package org.veilsearch.ingest;

import java.nio.file.Path;

/**
 * A file or folder that is there, but gives no document.
 *
 * @param name what its document would have been called
 * @param path absolute, and free of links except for its last element
 * @param reason a phrase such as "it is hidden"
 */
public record Omission(String name, Path path, Cause cause, String reason) {
    /** Whether a document's source is this file, or lies in this folder. */
    public boolean covers(String source) {
        return source.equals(FileNames.source(path)) || FileNames.isBelow(source, path);
    }

    /** Why something gives no document. Only {@link #UNREADABLE} is a failure. */
    public enum Cause {
        EXCLUDED,
        HIDDEN,
        /** A link whose target is not among the files that are read. */
        LINK,
        /** It holds Veilsearch's keys, tokens or store. */
        OWN_FOLDER,
        /** A Maildir's index, or its folder of unfinished deliveries. */
        NOT_MAIL,
        UNREADABLE
    }
}
