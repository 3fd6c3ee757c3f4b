/** Puts the service together and starts it. */
@NullMarked
package org.veilsearch.service.internal;

import org.jspecify.annotations.NullMarked;
