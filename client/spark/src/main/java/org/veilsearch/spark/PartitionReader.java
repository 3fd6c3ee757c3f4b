package org.veilsearch.spark;

import java.io.Serializable;
import java.util.Iterator;
import org.veilsearch.ingest.Ingest;
import org.veilsearch.sdk.Document;

/** Turns a partition's elements into documents, on an executor. */
interface PartitionReader<T> extends Serializable {
    /** The listener hears of each element that gives no document. */
    Iterator<Document> read(Iterator<T> elements, Ingest.Listener listener);
}
