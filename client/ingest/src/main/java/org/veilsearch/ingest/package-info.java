/** Turns files, folders and mail into documents. Start at {@link org.veilsearch.ingest.Ingest}. */
@NullMarked
package org.veilsearch.ingest;

import org.jspecify.annotations.NullMarked;
