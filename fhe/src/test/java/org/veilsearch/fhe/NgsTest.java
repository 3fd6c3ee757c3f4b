package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.veilsearch.fhe.NgsRing.DEGREE;
import static org.veilsearch.fhe.NgsRing.NARROW;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.veilsearch.core.WrongKeyException;

class NgsTest {
    private final Random random = new Random(1);
    private final NgsKey key = new NgsKey(TestKeys.seed("ngs"));

    @Test
    void aChainOfHiddenChoicesRotatesTheMessage() {
        int[] message = random.ints(DEGREE, 0, 4).toArray();
        NgsScalar c = key.encryptScalar(message);
        int total = 0;
        for (int i = 0; i < 100; i++) {
            boolean bit = random.nextBoolean();
            int exponent = random.nextInt(6000) - 3000;
            c = c.add(c.rotate(exponent).subtract(c).multiply(key.encryptVector(bit)));
            total += bit ? exponent : 0;
        }
        int[] found = key.decrypt(c);
        for (int k = 0; k < DEGREE; k++) {
            int to = Math.floorMod(k + total, 2 * DEGREE);
            assertThat(found[to % DEGREE]).isEqualTo(to < DEGREE ? message[k] : -message[k] & 3);
        }
    }

    /** Six full digits of variance 5.5 and a top one of 1.1, times ternary noise over 1,024 coefficients. */
    @Test
    void aProductAddsTheStatedNoise() {
        int[] phases = IntStream.range(0, 8)
                .mapToObj(i -> key.encryptScalar(1, 2, 3).multiply(key.encryptVector(false)))
                .flatMapToInt(product -> Arrays.stream(key.secret().phase(product.coefficients())))
                .toArray();
        NoiseTest.check("NGS product", 153, phases.length, k -> TestKeys.centred(phases[k], NARROW.modulus()));
    }

    @Test
    void freshNoiseIsTernaryAndOfNoFixedWeight() {
        long[] weights = IntStream.range(0, 20)
                .mapToLong(i -> {
                    int[] g = Arrays.stream(
                                    key.secret().phase(key.encryptScalar().coefficients()))
                            .map(value -> TestKeys.centred(value, NARROW.modulus()))
                            .toArray();
                    assertThat(g).containsOnly(-1, 0, 1);
                    return Arrays.stream(g).filter(value -> value != 0).count();
                })
                .distinct()
                .toArray();
        assertThat(weights).hasSizeGreaterThan(5);
    }

    @Test
    void aZeroDivisorHasNoInverse() {
        // Q is 1 modulo 4, so X^N + 1 has the factor X^(N/2) + sqrt(-1).
        BigInteger q = BigInteger.valueOf(NARROW.modulus());
        int[] factor = new int[DEGREE];
        factor[0] = BigInteger.TWO.modPow(q.shiftRight(2), q).intValue();
        factor[DEGREE / 2] = 1;
        assertThat(NARROW.invert(factor)).isEmpty();
    }

    @Test
    void everythingSurvivesEncoding() {
        NgsScalar scalar = NgsScalar.decode(key.encryptScalar(3, 0, 1).encode());
        NgsVector vector = NgsVector.decode(key.encryptVector(true).encode());
        NgsScalar product = NgsScalar.decode(scalar.multiply(vector).encode());
        assertThat(NgsKey.decode(key.encode()).decrypt(product)).isEqualTo(Arrays.copyOf(new int[] {3, 0, 1}, DEGREE));
    }

    @Test
    void otherKeysAndWrongMessagesAreRefused() {
        NgsKey other = NgsKey.generate();
        NgsScalar c = key.encryptScalar(1);
        assertThatThrownBy(() -> other.decrypt(c)).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> c.add(other.encryptScalar(1))).isInstanceOf(WrongKeyException.class);
        assertThatThrownBy(() -> c.multiply(other.encryptVector(true))).isInstanceOf(WrongKeyException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> key.encryptScalar(4));
        assertThatIllegalArgumentException().isThrownBy(() -> key.encryptScalar(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> key.encryptScalar(new int[DEGREE + 1]));
    }
}
