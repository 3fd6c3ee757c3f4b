/** What a client needs to tell an inbox's removed documents from lost ones. */
@NullMarked
package org.veilsearch.service.internal.ledger;

import org.jspecify.annotations.NullMarked;
