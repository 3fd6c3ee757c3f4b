/** Stops a benchmark whose answer is wrong. */
@NullMarked
package org.veilsearch.benchmarks.check;

import org.jspecify.annotations.NullMarked;
