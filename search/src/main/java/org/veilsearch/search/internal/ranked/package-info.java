/** Ranked search (Buyukbilen and Bakiras): one forest of summed counters and one top-k search, over two back ends. */
@NullMarked
package org.veilsearch.search.internal.ranked;

import org.jspecify.annotations.NullMarked;
