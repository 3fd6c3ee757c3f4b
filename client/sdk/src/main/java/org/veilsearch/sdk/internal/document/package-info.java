/** Seals, uploads, fetches and opens documents, in any scheme. */
@NullMarked
package org.veilsearch.sdk.internal.document;

import org.jspecify.annotations.NullMarked;
