@NullMarked
package org.veilsearch.sdk.internal.ranked;

import org.jspecify.annotations.NullMarked;
