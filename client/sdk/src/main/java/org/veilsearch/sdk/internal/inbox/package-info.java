/** Sending to an inbox. */
@NullMarked
package org.veilsearch.sdk.internal.inbox;

import org.jspecify.annotations.NullMarked;
