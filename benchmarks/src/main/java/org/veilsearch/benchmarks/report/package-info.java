/** Measures every comparison, and writes the page of results. Start at {@link org.veilsearch.benchmarks.report.Report}. */
@NullMarked
package org.veilsearch.benchmarks.report;

import org.jspecify.annotations.NullMarked;
