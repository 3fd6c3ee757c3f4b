@NullMarked
package org.veilsearch.sdk.internal.state;

import org.jspecify.annotations.NullMarked;
