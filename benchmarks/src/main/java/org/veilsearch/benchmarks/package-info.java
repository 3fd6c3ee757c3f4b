/** JMH benchmarks of the schemes. Not a library. */
@NullMarked
package org.veilsearch.benchmarks;

import org.jspecify.annotations.NullMarked;
