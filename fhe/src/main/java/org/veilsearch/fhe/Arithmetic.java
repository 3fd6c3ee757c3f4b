package org.veilsearch.fhe;

import static org.veilsearch.fhe.Netlist.FALSE;
import static org.veilsearch.fhe.Netlist.TRUE;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/**
 * Sums, comparisons and choices as gates. A number is an array of literals, the least significant first.
 *
 * @param signed whether numbers are in two's complement
 * @param skipsCarries whether a sum takes three gates for two bits, one after another, in place of two pairs of gates
 */
record Arithmetic(NetlistBuilder gates, boolean signed, boolean skipsCarries) {
    int[] add(int[] x, int[] y) {
        return add(x, y, FALSE);
    }

    int[] add(int[] x, int[] y, int carryIn) {
        int[] sum = new int[x.length];
        for (int i = 0, carry = carryIn; i < x.length; i++) {
            sum[i] = gates.parity(x[i], y[i], carry);
            if (skipsCarries && i % 2 == 0 && i + 1 < x.length) {
                sum[i + 1] = gates.parityWithCarry(x[i + 1], y[i + 1], x[i], y[i], carry);
                i++;
                // A carry matters only where the bits differ, and there it is the opposite of their sum.
                carry = Netlist.not(sum[i]);
            }
            carry = gates.majority(x[i], y[i], carry);
        }
        return sum;
    }

    int[] subtract(int[] x, int[] y) {
        return add(x, not(y), TRUE);
    }

    /** The sum, and then a bit that tells whether it wrapped around. */
    int[] addWithOverflow(int[] x, int[] y) {
        return flagTopBit(add(extend(x, 1), extend(y, 1)));
    }

    int[] subtractWithOverflow(int[] x, int[] y) {
        return flagTopBit(subtract(extend(x, 1), extend(y, 1)));
    }

    /** Negating flips every bit above the lowest 1. */
    int[] negateIf(int condition, int[] x) {
        int[] result = new int[x.length];
        for (int i = 0, flip = FALSE; i < x.length; i++) {
            result[i] = gates.xor(x[i], flip);
            flip = gates.majority(flip, condition, x[i]);
        }
        return result;
    }

    int[] abs(int[] x) {
        return negateIf(sign(x), x);
    }

    /** The borrow of x - y. A sign bit counts the other way. */
    int lessThan(int[] x, int[] y) {
        int borrow = FALSE;
        for (int i = 0; i < x.length; i++) {
            borrow = signed && i == x.length - 1
                    ? gates.majority(x[i], Netlist.not(y[i]), borrow)
                    : gates.majority(Netlist.not(x[i]), y[i], borrow);
        }
        return borrow;
    }

    /**
     * Two gates compare two places: the upper ones agree just when their parity with a lower bit is that bit. The least
     * literal is taken for it, since a constant makes the parity free.
     */
    int equal(int[] x, int[] y) {
        int[] differences = new int[(x.length + 1) / 2];
        Arrays.setAll(differences, pair -> {
            int low = 2 * pair;
            int anchor = Math.min(x[low], y[low]);
            int echo = low + 1 < x.length ? gates.parity(x[low + 1], y[low + 1], anchor) : anchor;
            return gates.mixed(x[low], y[low], echo);
        });
        return Netlist.not(any(differences, 0, differences.length));
    }

    int[] min(int[] x, int[] y) {
        return select(lessThan(x, y), x, y);
    }

    int[] max(int[] x, int[] y) {
        return select(lessThan(x, y), y, x);
    }

    int[] select(int condition, int[] ifTrue, int[] ifFalse) {
        return bitwise(ifTrue, ifFalse, (first, second) -> gates.mux(condition, first, second));
    }

    /** The entry at an index, or 0 if there is none. Equal parts of the tree of choices are built once. */
    int[] lookUp(int[] index, List<int[]> table) {
        int[] zero = new int[table.get(0).length];
        List<int[]> left = table;
        int used = 0;
        for (; left.size() > 1 && used < index.length - (signed ? 1 : 0); used++) {
            int[][] chosen = new int[(left.size() + 1) / 2][];
            for (int i = 0; i < chosen.length; i++) {
                chosen[i] = select(index[used], 2 * i + 1 < left.size() ? left.get(2 * i + 1) : zero, left.get(2 * i));
            }
            left = List.of(chosen);
        }
        return select(any(index, used, index.length), zero, left.get(0));
    }

    int[] and(int[] x, int[] y) {
        return bitwise(x, y, gates::and);
    }

    int[] or(int[] x, int[] y) {
        return bitwise(x, y, gates::or);
    }

    int[] xor(int[] x, int[] y) {
        return bitwise(x, y, gates::xor);
    }

    static int[] not(int[] x) {
        return Arrays.stream(x).map(Netlist::not).toArray();
    }

    /** Towards the high bits, or with a negative distance towards the low ones. */
    int[] shift(int[] x, long distance) {
        int[] shifted = new int[x.length];
        Arrays.setAll(shifted, i -> i < distance ? FALSE : i - distance < x.length ? x[(int) (i - distance)] : sign(x));
        return shifted;
    }

    /** A barrel shifter; the direction is 1 or -1. The distance counts as unsigned. */
    int[] shift(int[] x, int[] distance, int direction) {
        int[] shifted = x;
        int stage = 0;
        for (; stage < distance.length && 1L << stage < x.length; stage++) {
            shifted = select(distance[stage], shift(shifted, (long) direction << stage), shifted);
        }
        return select(any(distance, stage, distance.length), shift(x, (long) direction * x.length), shifted);
    }

    /** Whether the number is negative. */
    int sign(int[] x) {
        return signed ? x[x.length - 1] : FALSE;
    }

    /** The same number in more bits. */
    int[] extend(int[] x, int moreBits) {
        int[] extended = Arrays.copyOf(x, x.length + moreBits);
        Arrays.fill(extended, x.length, extended.length, sign(x));
        return extended;
    }

    /** As a tree, so that its gates can run side by side. */
    int any(int[] bits, int from, int to) {
        if (to - from < 2) {
            return from == to ? FALSE : bits[from];
        }
        int middle = (from + to) >>> 1;
        return gates.or(any(bits, from, middle), any(bits, middle, to));
    }

    static int[] filled(int width, int literal) {
        int[] bits = new int[width];
        Arrays.fill(bits, literal);
        return bits;
    }

    /** Replaces the top bit by whether the number needs it. */
    private int[] flagTopBit(int[] exact) {
        int top = exact.length - 1;
        exact[top] = gates.xor(exact[top], signed ? exact[top - 1] : FALSE);
        return exact;
    }

    private static int[] bitwise(int[] x, int[] y, IntBinaryOperator gate) {
        int[] result = new int[x.length];
        Arrays.setAll(result, i -> gate.applyAsInt(x[i], y[i]));
        return result;
    }
}
