/** Small files as text that survives mail and editors. */
@NullMarked
package org.veilsearch.sdk.internal.armour;

import org.jspecify.annotations.NullMarked;
