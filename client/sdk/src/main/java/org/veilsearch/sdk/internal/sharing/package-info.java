/** Identities, grants and rotation. */
@NullMarked
package org.veilsearch.sdk.internal.sharing;

import org.jspecify.annotations.NullMarked;
