package org.veilsearch.core.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SizeClassTest {
    @Test
    void padsLittleAndLeavesFewSizes() {
        Set<Long> classes = new HashSet<>();
        for (long size = 256; size < 1 << 20; size += 7) {
            long padded = SizeClass.of(size, 256);
            assertThat(padded >= size && padded < size * 1.12).isTrue();
            classes.add(padded);
        }
        assertThat(classes).hasSizeLessThan(260).allMatch(padded -> SizeClass.of(padded, 256) == padded);
    }

    @Test
    void hidesEverySizeBelowTheMinimum() {
        assertThat(SizeClass.of(0, 256)).isEqualTo(SizeClass.of(256, 256)).isEqualTo(256);
    }
}
