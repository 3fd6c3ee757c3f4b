/** The master key on disk and on paper. */
@NullMarked
package org.veilsearch.sdk.internal.keyring;

import org.jspecify.annotations.NullMarked;
