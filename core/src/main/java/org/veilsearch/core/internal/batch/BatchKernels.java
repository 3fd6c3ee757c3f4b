package org.veilsearch.core.internal.batch;

import org.jspecify.annotations.Nullable;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.loader.NativeLibrary;

/** SHA-256 and AES-256 on many short inputs. Input i ends at {@code ends[i]}, where the next starts. */
interface BatchKernels {
    BatchKernels ACTIVE = of(Kernel.active());

    /** The JDK's, unless the form has vectors and the processor has instructions for AES. */
    static BatchKernels of(Kernel kernel) {
        if (kernel == Kernel.JAVA || !kernel.isAvailable()) {
            return new JavaBatch();
        }
        int form = NativeBatch.usableForm(NativeLibrary.numberOf(kernel.name()));
        return form == NativeLibrary.numberOf(Kernel.PORTABLE.name()) ? new JavaBatch() : new NativeBatch(form);
    }

    /** The messages' digests. A prefix is one block of 64 bytes, which comes before each. */
    byte[] sha256(byte[] messages, int[] ends, byte @Nullable [] prefix);

    /** Encrypts each block apart, in place. Each key has its run of blocks, and the ends count blocks. */
    void aes256(byte[] blocks, byte[] keys, int[] ends);
}
