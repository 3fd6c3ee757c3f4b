@NullMarked
package org.veilsearch.sdk.internal.hxt;

import org.jspecify.annotations.NullMarked;
