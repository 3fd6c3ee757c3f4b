/** The failure that becomes an answer. */
@NullMarked
package org.veilsearch.service.internal.failure;

import org.jspecify.annotations.NullMarked;
