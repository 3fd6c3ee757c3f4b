/** The figures of FINAL that need a peer, a cold start or a circuit file, and so do not fit JMH. */
@NullMarked
package org.veilsearch.benchmarks.fhe;

import org.jspecify.annotations.NullMarked;
