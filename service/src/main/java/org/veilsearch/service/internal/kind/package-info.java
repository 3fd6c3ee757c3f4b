/** The seam between a collection and its scheme. */
@NullMarked
package org.veilsearch.service.internal.kind;

import org.jspecify.annotations.NullMarked;
