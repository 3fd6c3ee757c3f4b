@NullMarked
package org.veilsearch.sdk.internal.segment;

import org.jspecify.annotations.NullMarked;
