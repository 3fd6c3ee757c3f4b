package org.veilsearch.benchmarks.group;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GroupsTest {
    static List<String> providers() {
        return Pairings.available();
    }

    @ParameterizedTest
    @MethodSource("providers")
    void everyWayToAPowerAgreesWithSquaringAndMultiplying(String provider) {
        Pairing pairing = Pairings.named(provider);
        for (Group group : List.of(pairing.g1(), pairing.g2(), pairing.gt(), CurvePoint.P256)) {
            Element g = group.generator();
            for (BigInteger exponent : List.of(
                    BigInteger.ZERO,
                    BigInteger.ONE,
                    BigInteger.valueOf(256),
                    group.order().subtract(BigInteger.ONE),
                    new BigInteger(300, new Random(1)).mod(group.order()))) {
                Element expected = g.times(g.inverse());
                for (int bit = exponent.bitLength() - 1; bit >= 0; bit--) {
                    expected = expected.times(expected);
                    expected = exponent.testBit(bit) ? expected.times(g) : expected;
                }
                assertThat(g.pow(exponent).encode()).isEqualTo(expected.encode());
                assertThat(group.pow(exponent.subtract(group.order())).sameAs(expected))
                        .isTrue();
                assertThat(expected.isOne()).isEqualTo(exponent.signum() == 0);
                assertThat(expected.times(g).sameAs(expected)).isFalse();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("providers")
    void everyFormOfThePairingIsBilinear(String provider) {
        Pairing pairing = Pairings.named(provider);
        BigInteger a = new BigInteger(150, new Random(2));
        BigInteger b = new BigInteger(150, new Random(3));
        Element g = pairing.g1().generator();
        Element first = pairing.g1().pow(a);
        Element second = pairing.g2().pow(b);
        byte[] expected = pairing.gt().pow(a.multiply(b)).encode();
        assertThat(pairing.pair(first, second).encode()).isEqualTo(expected);
        assertThat(pairing.pairToPower(g, second, a).encode()).isEqualTo(expected);
        assertThat(pairing.withFirst(g).apply(second, a).encode()).isEqualTo(expected);

        // More than one of blst's batches, with a one among them.
        List<Element> firsts = new ArrayList<>(Collections.nCopies(9, first));
        firsts.add(g.pow(BigInteger.ZERO));
        List<Element> seconds = Collections.nCopies(10, second);
        byte[] ninth =
                pairing.gt().pow(a.multiply(b).multiply(BigInteger.valueOf(9))).encode();
        assertThat(pairing.product(firsts, seconds).encode()).isEqualTo(ninth).isNotEqualTo(expected);
        assertThat(pairing.withSeconds(seconds).apply(firsts).encode()).isEqualTo(ninth);
    }

    @Test
    void bothProvidersOfBls12381HashToTheSamePoints() {
        assumeTrue(providers().contains(Pairings.BLST), "blst does not load here");
        byte[] point = Pairings.named(Pairings.BLST).hashToG2(new byte[] {1}).encode();
        assertThat(Pairings.named(Pairings.BOUNCY_CASTLE)
                        .hashToG2(new byte[] {1})
                        .encode())
                .isEqualTo(point);
        assertThat(Pairings.named(Pairings.BOUNCY_CASTLE)
                        .hashToG2(new byte[] {2})
                        .encode())
                .isNotEqualTo(point);
    }

    @Test
    void anUnknownProviderIsAnErrorThatNamesTheOthers() {
        assertThatThrownBy(() -> Pairings.named("miracl")).hasMessageContaining("blst");
    }
}
