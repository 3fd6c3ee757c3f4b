/** Keeps a stream for reading again, without plaintext on disk. */
@NullMarked
package org.veilsearch.sdk.internal.spool;

import org.jspecify.annotations.NullMarked;
