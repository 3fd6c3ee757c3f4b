package org.veilsearch.core.internal.ring;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Many powers of one base, by the comb of Lim and Lee: one product for each {@code teeth} bits of the exponent, and few
 * squarings. Which entries it reads depends on the exponent. Thread-safe.
 */
public final class FixedBase {
    // With these and the longest numbers, the entries still fit one array.
    private static final int MAX_TEETH = 16;
    private static final int MAX_TABLES = 256;

    private final MontgomeryRing ring;
    private final int exponentBits;
    private final int teeth;
    private final int tables;

    /** Bit {@code (table * teeth + tooth) * rounds + round} of the exponent is that tooth of that table in that round. */
    private final int rounds;

    private final long[] entries;

    /** It holds {@code tables * 2^teeth} numbers, and builds them on all cores. */
    public FixedBase(MontgomeryRing ring, BigInteger base, int exponentBits, int teeth, int tables) {
        if (exponentBits < 1 || teeth < 1 || teeth > MAX_TEETH || tables < 1 || tables > MAX_TABLES) {
            throw new IllegalArgumentException(
                    "A comb needs an exponent bit, 1 to %s teeth and 1 to %s tables".formatted(MAX_TEETH, MAX_TABLES));
        }
        this.ring = ring;
        this.exponentBits = exponentBits;
        this.teeth = teeth;
        this.tables = tables;
        this.rounds = (exponentBits + teeth * tables - 1) / (teeth * tables);
        int limbs = ring.limbs();
        long[] start = ring.enter(List.of(BigInteger.ONE, base));
        long[] spaced = ring.allocate(teeth * tables);
        MontgomeryRing.Steps spacing = new MontgomeryRing.Steps()
                .multiply(0, MontgomeryRing.Steps.constant(0), MontgomeryRing.Steps.constant(1));
        for (int i = 1; i < teeth * tables; i++) {
            spacing.multiply(i, i - 1, i - 1).square(i, rounds - 1);
        }
        ring.run(spaced, start, spacing);
        this.entries = ring.allocate(tables << teeth);
        IntStream.range(0, tables).parallel().forEach(table -> {
            long[] own = Arrays.copyOf(start, limbs << teeth);
            MontgomeryRing.Steps steps = new MontgomeryRing.Steps();
            for (int subset = 1; subset < 1 << teeth; subset++) {
                steps.multiply(
                        subset,
                        subset & (subset - 1),
                        MontgomeryRing.Steps.constant(table * teeth + Integer.numberOfTrailingZeros(subset)));
            }
            ring.run(own, spaced, steps);
            System.arraycopy(own, 0, entries, table * own.length, own.length);
        });
    }

    /** The exponent is big-endian and unsigned, and has no more bits than were announced. */
    public BigInteger power(byte[] exponent) {
        requireAnnouncedSize(exponent);
        int[] subsets = new int[tables * rounds];
        for (int row = 0, bit = 0; row < teeth * tables; row++) {
            for (int at = row / teeth * rounds, end = at + rounds;
                    at < end && bit < exponent.length * Byte.SIZE;
                    at++, bit++) {
                subsets[at] |= bitOf(exponent, bit) << (row % teeth);
            }
        }
        long[] result = Arrays.copyOf(entries, ring.limbs());
        MontgomeryRing.Steps steps = new MontgomeryRing.Steps();
        for (int round = rounds - 1; round >= 0; round--) {
            steps.square(0, round == rounds - 1 ? 0 : 1);
            for (int table = 0; table < tables; table++) {
                steps.multiply(0, 0, MontgomeryRing.Steps.constant((table << teeth) + subsets[table * rounds + round]));
            }
        }
        ring.run(result, entries, steps);
        return ring.leave(result, 0);
    }

    private void requireAnnouncedSize(byte[] exponent) {
        int excess = 0;
        for (int bit = exponentBits; bit < exponent.length * Byte.SIZE; bit++) {
            excess |= bitOf(exponent, bit);
        }
        if (excess != 0) {
            throw new IllegalArgumentException("The exponent has more than " + exponentBits + " bits");
        }
    }

    private static int bitOf(byte[] exponent, int bit) {
        return exponent[exponent.length - 1 - (bit >>> 3)] >>> (bit & 7) & 1;
    }
}
