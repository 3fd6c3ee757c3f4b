/**
 * Proxy re-encryption on NTRU: NTRUReEncrypt and PS-NTRUReEncrypt (Nuñez, Agudo and Lopez). Start at
 * {@link org.veilsearch.pre.PrePrivateKey}. Keys and capsules are immutable and thread-safe.
 *
 * <p><b>Delegate only to someone whom you would trust with your key.</b> A delegatee can work out the delegator's private
 * key from honestly re-encrypted capsules, and the proxy together with either party has the other's key. Capsules are
 * malleable: whoever can alter them and see whether they open can learn the key that opens them.
 *
 * <p>Whatever reads bytes throws {@link org.veilsearch.core.DamagedDataException} if they are malformed, and
 * {@link org.veilsearch.core.NewerFormatException} if a later release wrote them.
 */
@NullMarked
package org.veilsearch.pre;

import org.jspecify.annotations.NullMarked;
