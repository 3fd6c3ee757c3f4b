package org.veilsearch.fhe;

import static org.veilsearch.fhe.Arithmetic.filled;
import static org.veilsearch.fhe.Netlist.FALSE;
import static org.veilsearch.fhe.Netlist.TRUE;
import static org.veilsearch.fhe.Netlist.not;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Products modulo 2^w as gates. Which method is cheapest depends on the set and on constant bits, so each is tried. */
final class Multiplier {
    private final Arithmetic math;
    private final NetlistBuilder gates;

    Multiplier(Arithmetic math) {
        this.math = math;
        this.gates = math.gates();
    }

    int[] multiply(int[] x, int[] y) {
        if (isConstant(x) && !isConstant(y)) {
            return multiply(y, x);
        }
        List<int[]> products = new ArrayList<>();
        products.add(byMaskedRows(x, y));
        if (isConstant(y)) {
            products.add(bySignedDigits(x, y));
        } else if (x.length > 1) {
            products.add(byAddingOrSubtracting(x, y));
        }
        return Collections.min(
                products,
                Comparator.comparingInt(product -> gates.finish(product).nodes().size()));
    }

    /**
     * The product, and then a bit that tells whether it wrapped around. Either the leading digits of the factors show
     * that it must, or the exact product needs at most two more bits, so the upper half is never computed.
     */
    int[] multiplyWithOverflow(int[] x, int[] y) {
        int width = x.length;
        int[] product = multiply(math.extend(x, 2), math.extend(y, 2));
        int spills =
                math.signed() ? gates.mixed(product[width - 1], product[width], product[width + 1]) : product[width];
        int digits = math.signed() ? width - 1 : width;
        int[] tooLarge = new int[width];
        for (int i = 1, highInY = FALSE; i < digits; i++) {
            highInY = gates.or(highInY, gates.xor(y[digits - i], math.sign(y)));
            tooLarge[i] = gates.and(highInY, gates.xor(x[i], math.sign(x)));
        }
        int[] result = Arrays.copyOf(product, width + 1);
        result[width] = gates.or(spills, math.any(tooLarge, 0, width));
        return result;
    }

    /** The schoolbook method, with three gates for each pair of bits, and none where one is the constant 0. */
    private int[] byMaskedRows(int[] x, int[] y) {
        int[] product = new int[x.length];
        for (int i = 0; i < y.length; i++) {
            product = math.add(product, math.and(math.shift(x, i), filled(x.length, y[i])));
        }
        return product;
    }

    /** For a constant y, whose runs of ones each take one addition and one subtraction. */
    private int[] bySignedDigits(int[] x, int[] y) {
        int[] product = new int[x.length];
        boolean carry = false;
        for (int i = 0; i < y.length; i++) {
            if ((y[i] == TRUE) != carry) {
                carry = i + 1 < y.length && y[i + 1] == TRUE;
                product = carry ? math.subtract(product, math.shift(x, i)) : math.add(product, math.shift(x, i));
            }
        }
        return product;
    }

    /**
     * Two gates for each pair of bits, where a parity takes four inputs. With y_w = 1, y is y_0 - 2 (1 - y_1) plus the
     * sum of 2^k (2 y_(k+1) - 1) for k from 1 to w - 1. So each of those rows adds or subtracts x itself, with no mask.
     * A row subtracts by adding to the complement, and one parity both adds and complements for the next row.
     */
    private int[] byAddingOrSubtracting(int[] x, int[] y) {
        int width = x.length;
        int[] sum = math.and(x, filled(width, y[0]));
        for (int i = 1; i < width; i++) {
            sum[i] = not(sum[i]);
        }
        int[] addend = math.and(x, filled(width, not(y[1])));
        for (int row = 0, subtracts = TRUE; row < width; row++, addend = x) {
            int nextSubtracts = row + 2 < width ? not(y[row + 2]) : FALSE;
            int change = gates.xor(subtracts, nextSubtracts);
            int first = Math.max(1, row);
            for (int i = first, carry = FALSE; i < width; i++) {
                int held = sum[i];
                // No later row reaches the bit of this row's number.
                sum[i] = gates.parity(held, addend[i - first], carry, i == row ? subtracts : change);
                carry = gates.majority(held, addend[i - first], carry);
            }
            subtracts = nextSubtracts;
        }
        return sum;
    }

    private static boolean isConstant(int[] x) {
        return Arrays.stream(x).allMatch(Netlist::isConstant);
    }
}
