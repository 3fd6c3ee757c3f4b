@NullMarked
package org.veilsearch.sdk.internal.peks;

import org.jspecify.annotations.NullMarked;
