package org.veilsearch.benchmarks.group;

import java.math.BigInteger;
import org.bouncycastle.util.BigIntegers;

/** The powers of one base for each byte of an exponent, so that a power takes 32 products and no squaring. */
public final class PowerTable {
    private static final int DIGITS = 256;

    private final Element base;
    private final BigInteger order;
    private final Element[][] rows;

    PowerTable(Element base, BigInteger order) {
        this.base = base;
        this.order = order;
        this.rows = new Element[BigIntegers.getUnsignedByteLength(order)][DIGITS];
        Element one = base.pow(BigInteger.ZERO);
        Element unit = base.normalized();
        for (Element[] row : rows) {
            row[0] = one;
            for (int digit = 1; digit < DIGITS; digit++) {
                row[digit] = row[digit - 1].times(unit).normalized();
            }
            unit = row[DIGITS - 1].times(unit).normalized();
        }
    }

    public Element base() {
        return base;
    }

    /** The exponent may be any integer. */
    public Element pow(BigInteger exponent) {
        byte[] digits = BigIntegers.asUnsignedByteArray(rows.length, exponent.mod(order));
        Element power = rows[0][digits[rows.length - 1] & 0xff];
        for (int place = 1; place < rows.length; place++) {
            power = power.times(rows[place][digits[rows.length - 1 - place] & 0xff]);
        }
        return power;
    }
}
