package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.Kernel;

/** Every form that this CPU has, against {@link BigInteger}. */
class MontgomeryTest {
    private final Random random = new Random(1);

    @ParameterizedTest
    @ValueSource(ints = {2, 64, 65, 512, 1023, 2048, 6144})
    void productsAndPowersAreExact(int bits) {
        BigInteger top = BigInteger.ONE.shiftLeft(bits - 1);
        for (BigInteger modulus : List.of(
                top.setBit(0),
                top.shiftLeft(1).subtract(BigInteger.ONE),
                new BigInteger(bits, random).or(top).setBit(0))) {
            BigInteger any = new BigInteger(bits + 9, random).mod(modulus);
            List<BigInteger> values = List.of(BigInteger.ZERO, BigInteger.ONE, modulus.subtract(BigInteger.ONE), any);
            for (Kernel form : Kernel.available()) {
                MontgomeryRing ring = new MontgomeryRing(modulus, form);
                for (BigInteger a : values) {
                    values.forEach(b -> assertThat(ring.horner(List.of(a, b), 3))
                            .isEqualTo(a.multiply(b.pow(8)).mod(modulus)));
                }
                FixedBase powers = new FixedBase(ring, any, 104, 3, 5);
                for (BigInteger exponent : List.of(
                        BigInteger.ZERO,
                        BigInteger.ONE.shiftLeft(104).subtract(BigInteger.ONE),
                        new BigInteger(104, random))) {
                    assertThat(powers.power(exponent.toByteArray())).isEqualTo(any.modPow(exponent, modulus));
                }
            }
        }
    }

    @Test
    void everyNumberOfLimbsGivesThePowersOfBigInteger() {
        for (int bits = 64; bits <= 6144; bits += 64) {
            BigInteger largest = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
            for (BigInteger modulus : List.of(
                    largest, new BigInteger(bits, random).setBit(bits - 1).setBit(0))) {
                MontgomeryRing ring = new MontgomeryRing(modulus, Kernel.active());
                for (BigInteger base : List.of(modulus.subtract(BigInteger.ONE), new BigInteger(bits + 9, random))) {
                    BigInteger exponent = new BigInteger(random.nextInt(40), random);
                    assertThat(ring.power(base, exponent)).isEqualTo(base.modPow(exponent, modulus));
                }
            }
        }
    }

    @Test
    void aListOfStepsMaySpanSeveralCalls() {
        BigInteger modulus = BigInteger.probablePrime(200, random);
        BigInteger base = new BigInteger(199, random);
        for (Kernel form : Kernel.available()) {
            for (int squarings : List.of(1023, 1024, 2500)) {
                assertThat(new MontgomeryRing(modulus, form).horner(List.of(base, base), squarings))
                        .isEqualTo(
                                base.modPow(BigInteger.ONE.shiftLeft(squarings).setBit(0), modulus));
            }
        }
    }

    @Test
    void refusesWhatWouldGiveAWrongNumber() {
        MontgomeryRing ring = new MontgomeryRing(BigInteger.valueOf(1009), Kernel.active());
        FixedBase powers = new FixedBase(ring, BigInteger.TWO, 6, 3, 2);

        assertThat(powers.power(new byte[] {0, 63}))
                .isEqualTo(BigInteger.TWO.pow(63).mod(BigInteger.valueOf(1009)));
        assertThatThrownBy(() -> powers.power(new byte[] {64})).hasMessageContaining("more than 6 bits");
        assertThatThrownBy(() -> powers.power(new byte[] {1, 0})).hasMessageContaining("more than 6 bits");
        assertThatThrownBy(() -> new FixedBase(ring, BigInteger.TWO, 64, 32, 1)).hasMessageContaining("teeth");
        assertThatThrownBy(() -> ring.leave(new long[1], 1)).isInstanceOf(IndexOutOfBoundsException.class);
        assertThatThrownBy(() -> ring.horner(List.of(), 0)).hasMessageContaining("at least one");
    }

    @Test
    void nothingOutOfRangeReachesTheKernel() {
        MontgomeryRing ring = new MontgomeryRing(BigInteger.valueOf(7), Kernel.active());
        for (MontgomeryRing.Steps steps : List.of(
                new MontgomeryRing.Steps().multiply(1, 0, 0),
                new MontgomeryRing.Steps().multiply(0, 0, MontgomeryRing.Steps.constant(1)))) {
            assertThatThrownBy(() -> ring.run(new long[1], new long[1], steps))
                    .isInstanceOf(IllegalArgumentException.class);
        }
        assertThatThrownBy(() -> ring.enter(List.of(BigInteger.TEN))).isInstanceOf(IllegalArgumentException.class);
        for (BigInteger modulus :
                List.of(BigInteger.TEN, BigInteger.ONE.shiftLeft(6144).setBit(0))) {
            assertThatThrownBy(() -> new MontgomeryRing(modulus, Kernel.active()))
                    .isInstanceOf(IllegalArgumentException.class);
        }
    }
}
