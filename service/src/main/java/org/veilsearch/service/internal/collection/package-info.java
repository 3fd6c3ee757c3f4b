/** The routes that create, list and drop collections, and the background work on them. */
@NullMarked
package org.veilsearch.service.internal.collection;

import org.jspecify.annotations.NullMarked;
