/** The service's half of an {@code hxt} search. */
@NullMarked
package org.veilsearch.service.internal.hxt;

import org.jspecify.annotations.NullMarked;
