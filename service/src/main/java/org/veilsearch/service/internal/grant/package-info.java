/** Epochs, grants and capsules: the service as the proxy of re-encryption. */
@NullMarked
package org.veilsearch.service.internal.grant;

import org.jspecify.annotations.NullMarked;
