@NullMarked
package org.veilsearch.sdk.internal.document;

import org.jspecify.annotations.NullMarked;
