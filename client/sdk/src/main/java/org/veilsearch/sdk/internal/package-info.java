/** Where the public classes find their implementation, and each scheme is plugged in. */
@NullMarked
package org.veilsearch.sdk.internal;

import org.jspecify.annotations.NullMarked;
