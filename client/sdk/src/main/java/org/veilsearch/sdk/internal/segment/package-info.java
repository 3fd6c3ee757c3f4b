/** The life of a full-text collection's segments, whatever their format: tables, manifests, writing, merging and checking. */
@NullMarked
package org.veilsearch.sdk.internal.segment;

import org.jspecify.annotations.NullMarked;
