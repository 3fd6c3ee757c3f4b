/**
 * Public-key encryption with keyword search on NTRU lattices (Behnia, Yavuz and Ozmen), and the identity-based
 * encryption under it (Ducas, Lyubashevsky and Prest).
 *
 * <p>Start at {@link org.veilsearch.peks.PeksPrivateKey} or {@link org.veilsearch.peks.IbeMasterKey}. Keys, tags and
 * trapdoors are immutable and thread-safe. {@link org.veilsearch.peks.EsePrivateKey} is deterministic encryption, which
 * needs no scan but protects only messages that cannot be guessed.
 *
 * <p>Whatever reads bytes throws {@link org.veilsearch.core.DamagedDataException} if they are malformed, and
 * {@link org.veilsearch.core.NewerFormatException} if a later release wrote them.
 */
@NullMarked
package org.veilsearch.peks;

import org.jspecify.annotations.NullMarked;
