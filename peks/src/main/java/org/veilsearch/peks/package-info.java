/**
 * Public-key encryption with keyword search on NTRU lattices (Behnia, Yavuz and Ozmen), and the identity-based
 * encryption under it (Ducas, Lyubashevsky and Prest).
 *
 * <p>Two constructions of our own build on it. {@link org.veilsearch.peks.ManyWordPrivateKey} tags all of a document's
 * words at once, and {@link org.veilsearch.peks.WrapMasterKey} lets the key of any one word open the document.
 *
 * <p>For the papers' schemes, start at {@link org.veilsearch.peks.PeksPrivateKey} or {@link org.veilsearch.peks.IbeMasterKey}. Keys, tags and
 * trapdoors are immutable and thread-safe. {@link org.veilsearch.peks.EsePrivateKey} is deterministic encryption, which
 * needs no scan but protects only messages that cannot be guessed.
 *
 * <p>Whatever reads bytes throws {@link org.veilsearch.core.DamagedDataException} if they are malformed, and
 * {@link org.veilsearch.core.NewerFormatException} if a later release wrote them.
 */
@NullMarked
package org.veilsearch.peks;

import org.jspecify.annotations.NullMarked;
