/** The database, on SQLite or PostgreSQL: its transactions, the collections and the leases of uploads. */
@NullMarked
package org.veilsearch.service.internal.catalog;

import org.jspecify.annotations.NullMarked;
