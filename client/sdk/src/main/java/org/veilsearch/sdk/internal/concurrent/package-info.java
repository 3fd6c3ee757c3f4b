/** Waiting, and requests that run at once. */
@NullMarked
package org.veilsearch.sdk.internal.concurrent;

import org.jspecify.annotations.NullMarked;
