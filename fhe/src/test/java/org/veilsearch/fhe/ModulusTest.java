package org.veilsearch.fhe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModulusTest {
    @ParameterizedTest
    @ValueSource(ints = {65536, 92683, 131071, 912829, 16760833})
    void agreesWithDivision(int q) {
        Modulus modulus = Modulus.of(q);
        LongStream edges = LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE, -q - 1, -q, -1, 0, q - 1, q, 2L * q);
        LongStream anySize = new Random(q).longs(100_000).map(x -> x >> (x & 63));

        assertThat(LongStream.concat(edges, anySize).filter(x -> modulus.reduce(x) != Math.floorMod(x, q)))
                .isEmpty();
        assertThat(IntStream.range(0, q).filter(x -> modulus.nearestQuarter(x) != (4 * x + q / 2) / q % 4))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {131071, 912829, 16760833})
    void invertsModuloAPrime(int q) {
        Modulus modulus = Modulus.of(q);

        assertThat(new Random(q).longs(1000, 1, q).filter(x -> x * modulus.invert(x - q) % q != 1))
                .isEmpty();
    }
}
