/** A full-text collection's manifest and the objects of its segments. */
@NullMarked
package org.veilsearch.service.internal.segment;

import org.jspecify.annotations.NullMarked;
