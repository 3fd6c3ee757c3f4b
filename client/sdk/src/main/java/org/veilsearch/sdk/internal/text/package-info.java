/** Turns documents into index terms. {@code docs/queries.md} states the rules. */
@NullMarked
package org.veilsearch.sdk.internal.text;

import org.jspecify.annotations.NullMarked;
