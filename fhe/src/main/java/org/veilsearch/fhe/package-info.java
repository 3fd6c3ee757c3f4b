/** FINAL, fully homomorphic encryption on NTRU (Bonte, Iliashenko, Park, Pereira and Smart). */
@NullMarked
package org.veilsearch.fhe;

import org.jspecify.annotations.NullMarked;
