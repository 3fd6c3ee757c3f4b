/** What collections of several schemes do alike. */
@NullMarked
package org.veilsearch.sdk.internal.collection;

import org.jspecify.annotations.NullMarked;
