/** Paillier's additively homomorphic encryption. It is not post-quantum. Keys are immutable and thread-safe. */
@NullMarked
package org.veilsearch.search.paillier;

import org.jspecify.annotations.NullMarked;
