package org.veilsearch.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.veilsearch.core.internal.ring.NttRing;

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

    @Test
    void worksWithOneWarningWhenTheLibraryDoesNotLoad() throws Exception {
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Dveilsearch.native.library=absent.so",
                "-cp",
                System.getProperty("java.class.path"),
                Square.class.getName());
        java.environment().remove("VEILSEARCH_KERNEL");
        Process process = java.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).isZero();
        assertThat(output).containsOnlyOnce("Using the slower Java kernels").contains("absent.so", "java [1, 2, 1, 0]");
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

    static final class Square {
        private Square() {}

        public static void main(String[] args) {
            NttRing ring = new NttRing(4, 17);
            int[] values = ring.forwardNew(new int[] {1, 1, 0, 0});
            System.out.println(Kernel.active() + " " + Arrays.toString(ring.productOfValuesNew(values, values)));
        }
    }
}
