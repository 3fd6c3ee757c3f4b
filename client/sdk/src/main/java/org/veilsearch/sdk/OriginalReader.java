package org.veilsearch.sdk;

import java.io.IOException;

/** Makes a document out of a stored original again, as {@code veilsearch-ingest} does with this release's parsers. */
@FunctionalInterface
public interface OriginalReader {
    /** Only the result's text, text problem, title and fields count. Each opening of the original downloads it. */
    Document read(DocumentInfo stored, Document.Original original) throws IOException;
}
