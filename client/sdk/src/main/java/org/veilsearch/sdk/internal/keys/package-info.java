@NullMarked
package org.veilsearch.sdk.internal.keys;

import org.jspecify.annotations.NullMarked;
