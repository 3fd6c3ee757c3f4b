/** Inboxes whose keywords are NTRU-PEKS tags: their packs, and the scan that searches them. */
@NullMarked
package org.veilsearch.service.internal.peks;

import org.jspecify.annotations.NullMarked;
