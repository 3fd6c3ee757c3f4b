package org.veilsearch.core.internal.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.core.Kernel;

class CyclicRingTest {
    private static final int Q = CyclicRing.MODULUS;

    @ParameterizedTest
    @ValueSource(ints = {3, 17, 439, 1171, 2039})
    void everyFormMultipliesAsTheSchoolbookDoes(int n) {
        long[] largest = new long[n];
        Arrays.fill(largest, Q - 1);
        long[] random = new Random(n).longs(n, 1 - Q, Q).toArray();
        for (Kernel form : Kernel.available()) {
            CyclicRing ring = new CyclicRing(n, form);
            for (long[] a : List.of(largest, random)) {
                assertThat(ring.productNew(a, ring.forwardNew(largest))).isEqualTo(schoolbook(a, largest));
                assertThat(ring.productNew(a, ring.forwardNew(random))).isEqualTo(schoolbook(a, random));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 17, 439, 1087, 1171, 1499})
    void invertsWhatHasAnInverse(int n) {
        CyclicRing ring = new CyclicRing(n, Kernel.active());
        Random random = new Random(n);
        long[] one = new long[n];
        one[0] = 1;
        int inverted = 0;
        for (int trial = 0; trial < 20; trial++) {
            long[] a = random.longs(n, 0, Q).toArray();
            Optional<long[]> inverse = ring.inverseNew(a);
            if (Arrays.stream(a).sum() % 2 == 0) {
                assertThat(inverse).isEmpty();
            } else if (inverse.isPresent()) {
                assertThat(schoolbook(a, inverse.get())).isEqualTo(one);
                inverted++;
            } else {
                assertThat(n)
                        .as("only a small ring has many odd elements without an inverse")
                        .isLessThan(20);
            }
        }
        assertThat(inverted).isPositive();
    }

    @Test
    void refusesOtherDegreesAndLengths() {
        assertThatThrownBy(() -> new CyclicRing(1024, Kernel.JAVA)).hasMessageContaining("odd prime");
        assertThatThrownBy(() -> new CyclicRing(17, Kernel.JAVA).forwardNew(new long[16]))
                .hasMessageContaining("Expected 17");
    }

    private static long[] schoolbook(long[] a, long[] b) {
        long[] product = new long[a.length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < a.length; j++) {
                product[(i + j) % a.length] += a[i] * b[j];
            }
        }
        return Arrays.stream(product).map(x -> Math.floorMod(x, Q)).toArray();
    }
}
