/** Proxy re-encryption on NTRU (Nuñez, Agudo and Lopez). */
@NullMarked
package org.veilsearch.pre;

import org.jspecify.annotations.NullMarked;
