package org.veilsearch.search;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Short runs of bytes inside arrays, handled a word at a time. */
final class Blocks {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Blocks() {}

    /** The little-endian word that starts at this byte. */
    static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    static void setWord(byte[] bytes, int at, long word) {
        WORDS.set(bytes, at, word);
    }

    /** For a few whole words, for which {@code System.arraycopy} costs more to call than to run. */
    static void copy(byte[] source, int from, byte[] target, int to, int length) {
        for (int i = 0; i < length; i += Long.BYTES) {
            setWord(target, to + i, word(source, from + i));
        }
    }

    /** XORs the mask onto the target. */
    static void xor(byte[] mask, int from, byte[] target, int to, int length) {
        int done = 0;
        for (; done + Long.BYTES <= length; done += Long.BYTES) {
            setWord(target, to + done, word(target, to + done) ^ word(mask, from + done));
        }
        for (; done < length; done++) {
            target[to + done] ^= mask[from + done];
        }
    }
}
