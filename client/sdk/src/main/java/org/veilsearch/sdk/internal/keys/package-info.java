/** A collection's keys and epochs, and the wraps of its documents' data keys. */
@NullMarked
package org.veilsearch.sdk.internal.keys;

import org.jspecify.annotations.NullMarked;
