package org.veilsearch.fhe;

import static org.veilsearch.fhe.Netlist.FALSE;
import static org.veilsearch.fhe.Netlist.TRUE;
import static org.veilsearch.fhe.Netlist.not;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Long division as gates. Dividing by 0 gives a quotient of all ones, and the dividend as the remainder. */
final class Divider {
    private final Arithmetic math;
    private final Arithmetic unsigned;
    private final NetlistBuilder gates;

    Divider(Arithmetic math) {
        this.math = math;
        this.gates = math.gates();
        this.unsigned = new Arithmetic(gates, false, math.skipsCarries());
    }

    /** The quotient, which is rounded towards zero, and then the remainder, which has the dividend's sign. */
    int[] divide(int[] x, int[] y) {
        int[] divisor = math.abs(y);
        int width = x.length;
        int[] rest = math.abs(x);
        int[] quotient = new int[width];
        int[] exceeds = anyFrom(divisor);
        for (int place = width - 1; place >= 0; place--) {
            int digits = width - place;
            quotient[place] = subtractIfItFits(rest, place, divisor, exceeds[digits]);
            if (Arrays.stream(divisor).anyMatch(bit -> bit == TRUE)) {
                // What is left is under a divisor that cannot be 0, so it needs no gates above that one's known length.
                for (int i = 0; i < digits; i++) {
                    rest[place + i] = exceeds[i] == FALSE ? FALSE : rest[place + i];
                }
            }
        }
        int negative = gates.and(gates.xor(math.sign(x), math.sign(y)), exceeds[0]);
        return IntStream.concat(
                        Arrays.stream(math.negateIf(negative, quotient)),
                        Arrays.stream(math.negateIf(math.sign(x), rest)))
                .toArray();
    }

    /** Compares the bits of {@code rest} from a place on with as many of the divisor, and tells whether it subtracted. */
    private int subtractIfItFits(int[] rest, int place, int[] divisor, int divisorIsLonger) {
        int[] upper = Arrays.copyOfRange(rest, place, rest.length);
        int[] lower = Arrays.copyOf(divisor, upper.length);
        int fits = not(gates.or(unsigned.lessThan(upper, lower), divisorIsLonger));
        int[] left = unsigned.subtract(upper, unsigned.and(lower, Arithmetic.filled(lower.length, fits)));
        System.arraycopy(left, 0, rest, place, left.length);
        return fits;
    }

    /** For each index up to the width, whether a bit from there on is 1. */
    private int[] anyFrom(int[] bits) {
        int[] any = new int[bits.length + 1];
        for (int i = bits.length - 1; i >= 0; i--) {
            any[i] = gates.or(any[i + 1], bits[i]);
        }
        return any;
    }
}
