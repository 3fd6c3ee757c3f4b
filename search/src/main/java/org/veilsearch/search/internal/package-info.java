@NullMarked
package org.veilsearch.search.internal;

import org.jspecify.annotations.NullMarked;
