/** The scheme hxt: posting lists that the service searches by HXT. */
@NullMarked
package org.veilsearch.sdk.internal.hxt;

import org.jspecify.annotations.NullMarked;
