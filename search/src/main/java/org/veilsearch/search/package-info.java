/**
 * Conjunctive keyword search on an encrypted, static index.
 *
 * <p>Each scheme has a key, which stays with the owner, and an index, which goes to the server. Only a scheme's {@code
 * setup} makes a key that encrypts, so no key ever encrypts twice. Messages between the two halves are byte arrays.
 *
 * <p>Whatever reads bytes throws {@link org.veilsearch.core.DamagedDataException} if they are malformed, and
 * {@link org.veilsearch.core.NewerFormatException} if a later release wrote them.
 */
@NullMarked
package org.veilsearch.search;

import org.jspecify.annotations.NullMarked;
