/**
 * Conjunctive keyword search on an encrypted, static index.
 *
 * <p>Each scheme has a key, which stays with the owner, and an index, which goes to the server. Only a scheme's {@code
 * setup} makes a key that encrypts, so no key ever encrypts twice. Messages between the two halves are byte arrays.
 */
@NullMarked
package org.veilsearch.search;

import org.jspecify.annotations.NullMarked;
