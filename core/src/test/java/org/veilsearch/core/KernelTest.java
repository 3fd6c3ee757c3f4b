package org.veilsearch.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class KernelTest {
    private static final List<Kernel> FORMS = List.of(Kernel.AVX2, Kernel.PORTABLE, Kernel.JAVA);

    @Test
    void takesTheFastestFormUnlessTold() {
        assertThat(choose(null)).isEqualTo(new KernelChoice(Kernel.AVX2, Optional.empty()));
        assertThat(choose(" Portable ")).isEqualTo(new KernelChoice(Kernel.PORTABLE, Optional.empty()));
        assertThat(choose("java")).isEqualTo(new KernelChoice(Kernel.JAVA, Optional.empty()));
    }

    @Test
    void saysWhyAFormThatWasAskedForIsNotUsed() {
        for (String setting : List.of("avx512", "fastest")) {
            assertThat(choose(setting).kernel()).isEqualTo(Kernel.AVX2);
            assertThat(choose(setting).fallbackReason().orElseThrow()).contains(setting, "[avx2, portable, java]");
        }
    }

    /** Keeps a run from passing on fewer forms than it was meant to test. */
    @Test
    @EnabledIfSystemProperty(named = "veilsearch.test.kernel", matches = ".+")
    void hasTheFormThatThisRunRequires() {
        assertThat(Kernel.available()).map(Kernel::toString).contains(System.getProperty("veilsearch.test.kernel"));
    }

    private static KernelChoice choose(String setting) {
        return KernelChoice.of(setting, () -> FORMS, Optional::empty);
    }
}
