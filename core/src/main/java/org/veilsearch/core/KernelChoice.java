package org.veilsearch.core;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The kernel form to use, and why it is not the expected one. */
record KernelChoice(Kernel kernel, Optional<String> fallbackReason) {
    /** The suppliers load the native library, so they are not called when Java is asked for. */
    static KernelChoice of(
            @Nullable String setting, Supplier<List<Kernel>> available, Supplier<Optional<String>> loadFailure) {
        String wanted = setting == null ? "" : setting.strip();
        if (wanted.equalsIgnoreCase(Kernel.JAVA.name())) {
            return new KernelChoice(Kernel.JAVA, Optional.empty());
        }
        Optional<String> failure = loadFailure.get();
        if (failure.isPresent()) {
            return new KernelChoice(Kernel.JAVA, Optional.of("Using the slower Java kernels: " + failure.get()));
        }
        List<Kernel> forms = available.get();
        for (Kernel form : forms) {
            if (wanted.isEmpty() || wanted.equalsIgnoreCase(form.name())) {
                return new KernelChoice(form, Optional.empty());
            }
        }
        String reason = "Using the %s kernels: VEILSEARCH_KERNEL is '%s', but this machine can run only %s";
        return new KernelChoice(forms.get(0), Optional.of(reason.formatted(forms.get(0), wanted, forms)));
    }
}
