/**
 * The service, which stores and searches what it cannot read.
 *
 * <p>The packages under {@code internal} may change in any release.
 */
@NullMarked
package org.veilsearch.service;

import org.jspecify.annotations.NullMarked;
