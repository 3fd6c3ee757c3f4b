/**
 * The client library. It holds the keys, and sends the service nothing that it can read.
 *
 * <p>The packages under {@code internal} may change in any release.
 */
@NullMarked
package org.veilsearch.sdk;

import org.jspecify.annotations.NullMarked;
