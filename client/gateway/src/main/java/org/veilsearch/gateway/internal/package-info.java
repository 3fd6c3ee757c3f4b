/** Plain REST and a web page over the SDK. It runs on the user's side, and holds the keys. */
@NullMarked
package org.veilsearch.gateway.internal;

import org.jspecify.annotations.NullMarked;
