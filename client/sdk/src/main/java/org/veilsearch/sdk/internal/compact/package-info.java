/** The scheme compact. */
@NullMarked
package org.veilsearch.sdk.internal.compact;

import org.jspecify.annotations.NullMarked;
