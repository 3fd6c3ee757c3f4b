/** Someone's hold on a collection, and the seam between it and its scheme. */
@NullMarked
package org.veilsearch.sdk.internal.access;

import org.jspecify.annotations.NullMarked;
