package org.veilsearch.core.internal.ring;

import java.math.BigInteger;

/**
 * The constants of an NTT in one array, as ntt.h reads them: the named entries, then four runs of n entries: the forward
 * roots, their quotients, the inverse roots, their quotients. The quotient of w is floor(w 2^32 / q).
 */
final class NttTable {
    static final int MODULUS = 0;

    /** 1 / q modulo 2^32. */
    static final int MODULUS_INVERSE = 1;

    /** 2^32 modulo q, then its quotient. */
    static final int RADIX = 2;

    /** 1 / n modulo q, then its quotient. */
    static final int SCALE = 4;

    static final int ROOTS = 6;

    private NttTable() {}

    static int[] of(int degree, int modulus) {
        RootsOfUnity roots = new RootsOfUnity(degree, modulus, 30);
        int[] table = new int[ROOTS + 4 * degree];
        table[MODULUS] = modulus;
        table[MODULUS_INVERSE] = BigInteger.valueOf(modulus)
                .modInverse(BigInteger.ONE.shiftLeft(32))
                .intValue();
        put(table, RADIX, (1L << 32) % modulus);
        put(table, SCALE, roots.inverseOfDegree());
        put(table, ROOTS, roots.forward());
        put(table, ROOTS + 2 * degree, roots.inverse());
        return table;
    }

    private static void put(int[] table, int start, long... factors) {
        for (int i = 0; i < factors.length; i++) {
            table[start + i] = (int) factors[i];
            table[start + factors.length + i] = (int) ((factors[i] << 32) / table[MODULUS]);
        }
    }
}
