/** Files that are sealed in pages, so that any part of one can be read alone. */
@NullMarked
package org.veilsearch.sdk.internal.pages;

import org.jspecify.annotations.NullMarked;
