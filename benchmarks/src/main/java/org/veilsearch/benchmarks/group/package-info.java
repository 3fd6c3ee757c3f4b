/** The groups and pairings under the baselines, each on one library. */
@NullMarked
package org.veilsearch.benchmarks.group;

import org.jspecify.annotations.NullMarked;
