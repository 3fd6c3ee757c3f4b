/** The scheme compact: each segment is one sealed Lucene segment, which the client fetches whole and searches itself. */
@NullMarked
package org.veilsearch.sdk.internal.compact;

import org.jspecify.annotations.NullMarked;
