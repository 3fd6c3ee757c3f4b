/** What can be a service's address. */
@NullMarked
package org.veilsearch.sdk.internal.address;

import org.jspecify.annotations.NullMarked;
