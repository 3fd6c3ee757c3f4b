/** Parses queries, and decides them on a document's plaintext. {@code docs/queries.md} states the language. */
@NullMarked
package org.veilsearch.sdk.internal.query;

import org.jspecify.annotations.NullMarked;
