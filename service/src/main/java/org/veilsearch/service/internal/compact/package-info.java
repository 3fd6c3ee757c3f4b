/** The service's half of a {@code compact} search. */
@NullMarked
package org.veilsearch.service.internal.compact;

import org.jspecify.annotations.NullMarked;
