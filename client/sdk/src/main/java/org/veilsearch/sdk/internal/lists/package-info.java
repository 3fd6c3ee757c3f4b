/** The segment format of posting lists, which the service searches in encrypted form. */
@NullMarked
package org.veilsearch.sdk.internal.lists;

import org.jspecify.annotations.NullMarked;
