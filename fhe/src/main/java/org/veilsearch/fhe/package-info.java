/**
 * FINAL, fully homomorphic encryption on NTRU (Bonte, Iliashenko, Park, Pereira and Smart).
 *
 * <p>Start at {@link org.veilsearch.fhe.ClientKey}, or at {@link org.veilsearch.fhe.NgsKey} for the ring layer alone.
 * Keys, ciphertexts and circuits are immutable and thread-safe. An operation that is given a ciphertext of another key
 * throws {@link org.veilsearch.core.WrongKeyException}.
 *
 * <p>Whatever reads bytes throws {@link org.veilsearch.core.DamagedDataException} if they are malformed, and
 * {@link org.veilsearch.core.NewerFormatException} if a later release wrote them.
 */
@NullMarked
package org.veilsearch.fhe;

import org.jspecify.annotations.NullMarked;
