/**
 * The schemes that the papers compare with, for measurement only: they are not constant-time, and have no stored form.
 * In the comments g and g' generate G1 and G2, and Z is their pairing.
 */
@NullMarked
package org.veilsearch.benchmarks.baseline;

import org.jspecify.annotations.NullMarked;
