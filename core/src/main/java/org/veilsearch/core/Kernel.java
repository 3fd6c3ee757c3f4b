package org.veilsearch.core;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.veilsearch.core.internal.loader.NativeLibrary;

/**
 * A form of the arithmetic kernels, fastest first. The fastest one that can run is chosen once, unless the environment
 * variable {@code VEILSEARCH_KERNEL} names another. Later releases may add forms.
 */
public enum Kernel {
    /** The native library with AVX-512. */
    AVX512,
    /** The native library with AVX2. */
    AVX2,
    /** The native library with the vectors of AArch64. */
    NEON,
    /** The native library in plain C. */
    PORTABLE,
    /** No native library. */
    JAVA;

    /** The form in use. */
    public static Kernel active() {
        return Chosen.CHOICE.kernel();
    }

    /** Why the form in use is not the one that was asked for, or not a native one. */
    public static Optional<String> fallbackReason() {
        return Chosen.CHOICE.fallbackReason();
    }

    /** The forms that can run on this machine, fastest first. */
    public static List<Kernel> available() {
        return Arrays.stream(values()).filter(Kernel::isAvailable).toList();
    }

    /** Whether this machine can run it. */
    public boolean isAvailable() {
        return this == JAVA || NativeLibrary.supports(name());
    }

    /** The spelling that {@code VEILSEARCH_KERNEL} takes. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static final class Chosen {
        static final KernelChoice CHOICE =
                KernelChoice.of(System.getenv("VEILSEARCH_KERNEL"), Kernel::available, NativeLibrary::failure);

        static {
            CHOICE.fallbackReason()
                    .ifPresent(reason ->
                            System.getLogger(Kernel.class.getName()).log(System.Logger.Level.WARNING, reason));
        }
    }
}
