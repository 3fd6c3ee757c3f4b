/** One conjunctive workload, on the three encrypted indexes and on plain Lucene. */
@NullMarked
package org.veilsearch.benchmarks.conjunctive;

import org.jspecify.annotations.NullMarked;
