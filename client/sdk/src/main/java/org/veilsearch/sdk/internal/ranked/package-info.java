/** The ranked inboxes, on ring-LWE and on Paillier. */
@NullMarked
package org.veilsearch.sdk.internal.ranked;

import org.jspecify.annotations.NullMarked;
