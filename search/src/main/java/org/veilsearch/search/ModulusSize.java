package org.veilsearch.search;

import java.util.Arrays;
import org.veilsearch.core.VeilsearchException;

/** The length of a modulus that must be hard to factor. Later releases may add sizes. */
public enum ModulusSize {
    /** The ranked-search paper's size, for reproduction only: about 80 bits of security. */
    PAPER_1024_WEAK(1024, 80),

    /** About 112 bits. */
    BITS_2048(2048, 112),

    /** The default: about 128 bits. */
    BITS_3072(3072, 128);

    private final int bits;
    private final int securityBits;

    ModulusSize(int bits, int securityBits) {
        this.bits = bits;
        this.securityBits = securityBits;
    }

    /** The size with 1024, 2048 or 3072 bits. */
    public static ModulusSize ofBits(int bits) {
        return Arrays.stream(values())
                .filter(size -> size.bits == bits)
                .findFirst()
                .orElseThrow(() -> new VeilsearchException(
                        "A modulus has 2048 or 3072 bits, or 1024 to reproduce the paper, and not " + bits));
    }

    /** The exact length of the modulus. */
    public int bits() {
        return bits;
    }

    /** The usual estimate of what factoring costs on a classical computer, in bits. */
    public int securityBits() {
        return securityBits;
    }
}
