/** The scheme peks: inboxes that the service scans with trapdoors. */
@NullMarked
package org.veilsearch.sdk.internal.peks;

import org.jspecify.annotations.NullMarked;
