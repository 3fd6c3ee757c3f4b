/** Objects that are sealed whole. */
@NullMarked
package org.veilsearch.sdk.internal.seal;

import org.jspecify.annotations.NullMarked;
