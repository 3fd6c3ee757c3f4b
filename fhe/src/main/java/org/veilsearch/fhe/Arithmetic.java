package org.veilsearch.fhe;

import static org.veilsearch.fhe.Netlist.FALSE;
import static org.veilsearch.fhe.Netlist.TRUE;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Unsigned arithmetic as gates. A number is an array of literals, the least significant first. */
final class Arithmetic {
    private final NetlistBuilder gates;

    Arithmetic(NetlistBuilder gates) {
        this.gates = gates;
    }

    int[] add(int[] x, int[] y) {
        return add(x, y, FALSE);
    }

    int[] subtract(int[] x, int[] y) {
        return add(x, not(y), TRUE);
    }

    int[] multiply(int[] x, int[] y) {
        int[] product = new int[x.length];
        for (int i = 0; i < y.length; i++) {
            int factor = y[i];
            int[] row = Arrays.stream(shift(x, i))
                    .map(bit -> gates.and(bit, factor))
                    .toArray();
            product = add(product, row);
        }
        return product;
    }

    /** The borrow of x - y. */
    int lessThan(int[] x, int[] y) {
        int borrow = FALSE;
        for (int i = 0; i < x.length; i++) {
            borrow = gates.majority(Netlist.not(x[i]), y[i], borrow);
        }
        return borrow;
    }

    int equal(int[] x, int[] y) {
        return Netlist.not(any(xor(x, y), 0, x.length));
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
    static int[] shift(int[] x, long distance) {
        int[] shifted = new int[x.length];
        Arrays.setAll(shifted, i -> i - distance >= 0 && i - distance < x.length ? x[(int) (i - distance)] : FALSE);
        return shifted;
    }

    /** A barrel shifter; the direction is 1 or -1. */
    int[] shift(int[] x, int[] distance, int direction) {
        int[] shifted = x;
        int stage = 0;
        for (; stage < distance.length && 1L << stage < x.length; stage++) {
            shifted = select(distance[stage], shift(shifted, (long) direction << stage), shifted);
        }
        return select(any(distance, stage, distance.length), new int[x.length], shifted);
    }

    private int[] add(int[] x, int[] y, int carryIn) {
        int[] sum = new int[x.length];
        for (int i = 0, carry = carryIn; i < x.length; i++) {
            sum[i] = gates.parity(x[i], y[i], carry);
            carry = gates.majority(x[i], y[i], carry);
        }
        return sum;
    }

    /** As a tree, so that its gates can run side by side. */
    private int any(int[] bits, int from, int to) {
        if (to - from < 2) {
            return from == to ? FALSE : bits[from];
        }
        int middle = (from + to) >>> 1;
        return gates.or(any(bits, from, middle), any(bits, middle, to));
    }

    private static int[] bitwise(int[] x, int[] y, IntBinaryOperator gate) {
        int[] result = new int[x.length];
        Arrays.setAll(result, i -> gate.applyAsInt(x[i], y[i]));
        return result;
    }
}
