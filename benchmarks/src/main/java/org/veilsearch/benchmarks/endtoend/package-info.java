/** Runs of the whole product, with the service and each import in processes of their own. Not a library. */
@NullMarked
package org.veilsearch.benchmarks.endtoend;

import org.jspecify.annotations.NullMarked;
