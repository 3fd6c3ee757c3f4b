/**
 * What every Veilsearch library shares: secrets, errors and the choice of arithmetic kernels.
 *
 * <p>The packages under {@code internal} serve the sibling modules and may change in any release.
 */
@NullMarked
package org.veilsearch.core;

import org.jspecify.annotations.NullMarked;
