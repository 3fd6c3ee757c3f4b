/** Where the public classes find their implementation. */
@NullMarked
package org.veilsearch.sdk.internal;

import org.jspecify.annotations.NullMarked;
