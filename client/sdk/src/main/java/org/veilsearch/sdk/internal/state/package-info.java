/** What a client keeps between requests: its memory, its disk cache, and the marks that show a rollback. */
@NullMarked
package org.veilsearch.sdk.internal.state;

import org.jspecify.annotations.NullMarked;
