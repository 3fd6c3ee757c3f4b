/** Whole ranked searches in one process, for the paper's sweeps. */
@NullMarked
package org.veilsearch.benchmarks.ranked;

import org.jspecify.annotations.NullMarked;
