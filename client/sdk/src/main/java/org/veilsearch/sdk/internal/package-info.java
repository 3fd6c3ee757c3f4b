@NullMarked
package org.veilsearch.sdk.internal;

import org.jspecify.annotations.NullMarked;
