/** Signatures and public-key encryption, on Bouncy Castle. */
@NullMarked
package org.veilsearch.sdk.internal.crypto;

import org.jspecify.annotations.NullMarked;
