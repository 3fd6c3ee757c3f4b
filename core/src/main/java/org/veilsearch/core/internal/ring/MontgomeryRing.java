package org.veilsearch.core.internal.ring;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.veilsearch.core.Kernel;

/**
 * Integers modulo an odd number, in Montgomery's form. A number is its 64-bit limbs, lowest first, and an array holds
 * many end to end. Products go to the kernel in long lists of {@link Steps}. Thread-safe.
 */
public final class MontgomeryRing {
    private static final int MAX_LIMBS = 96;

    /** Bounds a native call, during which the collector may have to wait. */
    private static final int STEPS_PER_CALL = 1024;

    private static final int WINDOW_BITS = 4;

    private final BigInteger modulus;
    private final Kernel form;
    private final int limbs;

    /** The modulus, then minus its inverse modulo 2^64. */
    private final long[] table;

    /** The factors that take a number into the form and out of it. */
    private final long[] conversions;

    private final Kernels kernels;

    public MontgomeryRing(BigInteger modulus, Kernel form) {
        if (modulus.compareTo(BigInteger.ONE) <= 0
                || !modulus.testBit(0)
                || modulus.bitLength() > MAX_LIMBS * Long.SIZE) {
            throw new IllegalArgumentException(
                    "The modulus must be odd, above 1, and of at most " + MAX_LIMBS * Long.SIZE + " bits");
        }
        this.modulus = modulus;
        this.form = form;
        this.limbs = (modulus.bitLength() + Long.SIZE - 1) / Long.SIZE;
        this.kernels = Kernels.of(form);
        this.table = new long[limbs + 1];
        toLimbs(modulus, table, 0, limbs);
        table[limbs] = -modulus.modInverse(BigInteger.ONE.shiftLeft(Long.SIZE)).longValue();
        this.conversions = allocate(2);
        toLimbs(BigInteger.ONE.shiftLeft(2 * limbs * Long.SIZE).mod(modulus), conversions, 0, limbs);
        conversions[limbs] = 1;
    }

    public int limbs() {
        return limbs;
    }

    public long[] allocate(int numbers) {
        return new long[Math.multiplyExact(numbers, limbs)];
    }

    /** The values, each from 0 to below the modulus, in Montgomery's form. */
    public long[] enter(List<BigInteger> values) {
        long[] numbers = allocate(values.size());
        Steps steps = new Steps();
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i).signum() < 0 || values.get(i).compareTo(modulus) >= 0) {
                throw new IllegalArgumentException("A value is not reduced");
            }
            toLimbs(values.get(i), numbers, i, limbs);
            steps.multiply(i, i, Steps.constant(0));
        }
        run(numbers, conversions, steps);
        return numbers;
    }

    public BigInteger leave(long[] numbers, int place) {
        Objects.checkIndex(place, numbers.length / limbs);
        long[] number = Arrays.copyOfRange(numbers, place * limbs, (place + 1) * limbs);
        run(number, conversions, new Steps().multiply(0, 0, Steps.constant(1)));
        return fromLimbs(number, 0, limbs);
    }

    /** Runs the steps in order. Only the work is written, so threads may share the constants. */
    public void run(long[] work, long[] constants, Steps steps) {
        if (steps.highest >= work.length / limbs || ~steps.lowest >= constants.length / limbs) {
            throw new IllegalArgumentException("A step names a number that its array lacks");
        }
        for (int first = 0; first < steps.count; first += STEPS_PER_CALL) {
            int end = Math.min(first + STEPS_PER_CALL, steps.count);
            kernels.montgomeryRun(work, constants, Arrays.copyOfRange(steps.places, 3 * first, 3 * end), table);
        }
    }

    /** The product of the values, in which each is squared so many times more than the one before it. */
    public BigInteger horner(List<BigInteger> values, int squarings) {
        if (values.isEmpty()) {
            throw new IllegalArgumentException("A product needs at least one value");
        }
        long[] work = enter(values);
        int last = values.size() - 1;
        Steps steps = new Steps();
        for (int i = last - 1; i >= 0; i--) {
            steps.square(last, squarings).multiply(last, last, i);
        }
        run(work, conversions, steps);
        return leave(work, last);
    }

    /** As {@link BigInteger#modPow}, which only the AVX-512 form is faster than. */
    public BigInteger power(BigInteger base, BigInteger exponent) {
        if (form != Kernel.AVX512 || exponent.signum() <= 0) {
            return base.modPow(exponent, modulus);
        }
        // The powers from 0 up, each in the place of its exponent, and then the result.
        int result = 1 << WINDOW_BITS;
        long[] work = Arrays.copyOf(enter(List.of(BigInteger.ONE, base.mod(modulus))), (result + 1) * limbs);
        Steps steps = new Steps().multiply(result, 0, 0);
        for (int place = 2; place < result; place++) {
            steps.multiply(place, place - 1, 1);
        }
        for (int low = (exponent.bitLength() - 1) / WINDOW_BITS * WINDOW_BITS; low >= 0; low -= WINDOW_BITS) {
            int digit = 0;
            for (int bit = 0; bit < WINDOW_BITS; bit++) {
                digit |= (exponent.testBit(low + bit) ? 1 : 0) << bit;
            }
            steps.multiply(result, result, digit).square(result, low > 0 ? WINDOW_BITS : 0);
        }
        run(work, conversions, steps);
        return leave(work, result);
    }

    static void toLimbs(BigInteger value, long[] target, int place, int limbs) {
        byte[] bytes = value.toByteArray();
        int length = Math.min(bytes.length, limbs * Long.BYTES);
        ByteBuffer padded = ByteBuffer.allocate(limbs * Long.BYTES)
                .put(limbs * Long.BYTES - length, bytes, bytes.length - length, length);
        for (int i = limbs - 1; i >= 0; i--) {
            target[place * limbs + i] = padded.getLong();
        }
    }

    static BigInteger fromLimbs(long[] source, int place, int limbs) {
        ByteBuffer bytes = ByteBuffer.allocate(limbs * Long.BYTES);
        for (int i = limbs - 1; i >= 0; i--) {
            bytes.putLong(source[place * limbs + i]);
        }
        return new BigInteger(1, bytes.array());
    }

    /** A list of products. A place is a number's index in the work, or a {@link #constant}. Not thread-safe. */
    public static final class Steps {
        private int[] places = new int[48];
        private int count;
        private int lowest;
        private int highest = -1;

        public static int constant(int index) {
            return ~index;
        }

        public Steps multiply(int target, int a, int b) {
            if (target < 0) {
                throw new IllegalArgumentException("A constant cannot be written");
            }
            if (3 * count == places.length) {
                places = Arrays.copyOf(places, 2 * places.length);
            }
            places[3 * count] = target;
            places[3 * count + 1] = a;
            places[3 * count++ + 2] = b;
            lowest = Math.min(lowest, Math.min(a, b));
            highest = Math.max(Math.max(highest, target), Math.max(a, b));
            return this;
        }

        public Steps square(int place, int times) {
            for (int i = 0; i < times; i++) {
                multiply(place, place, place);
            }
            return this;
        }
    }
}
