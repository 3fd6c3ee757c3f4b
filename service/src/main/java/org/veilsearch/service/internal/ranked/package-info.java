/** Ranked inboxes: their forests of encrypted sums, and the rounds of a blind search. */
@NullMarked
package org.veilsearch.service.internal.ranked;

import org.jspecify.annotations.NullMarked;
