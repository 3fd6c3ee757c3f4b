package org.veilsearch.core.internal.random;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import javax.crypto.Cipher;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/**
 * The AES-256 counter stream of a key, read in order. Each method takes exactly the bytes that it needs, so a keyed
 * stream gives the same values forever. Not thread-safe.
 */
public final class RandomStream {
    private static final byte[] ZEROS = new byte[1024];
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private static final ThreadLocal<RandomStream> OF_THREAD = ThreadLocal.withInitial(RandomStream::fresh);
    private static final int USES_PER_KEY = 64;

    private final Cipher cipher;
    private int uses;
    private final byte[] buffer = new byte[ZEROS.length];
    private int position = ZEROS.length;

    private RandomStream(SecretBytes key) {
        this.cipher = Primitives.aesStream(key);
    }

    /** A stream keyed from {@code SecureRandom}. */
    public static RandomStream fresh() {
        return new RandomStream(SecretBytes.random(Primitives.KEY_BYTES));
    }

    /**
     * A stream for one quick operation, in which keying a {@link #fresh} one would take most of the time. It goes on from
     * the thread's last use, and is keyed anew after every few. Do not keep it.
     */
    public static RandomStream ofThisThread() {
        RandomStream stream = OF_THREAD.get();
        if (++stream.uses == USES_PER_KEY) {
            OF_THREAD.remove();
        }
        return stream;
    }

    public static RandomStream keyed(SecretBytes key) {
        return new RandomStream(requireKey(key));
    }

    /** Turns this into the {@link #keyed} stream of another key, which costs far less than making that one. */
    public RandomStream restart(SecretBytes key) {
        Primitives.restart(cipher, requireKey(key));
        position = buffer.length;
        return this;
    }

    /** A value in [0, 256). */
    public int nextByte() {
        if (position == buffer.length) {
            refill();
        }
        return buffer[position++] & 0xff;
    }

    public long nextLong() {
        if (position + Long.BYTES <= buffer.length) {
            position += Long.BYTES;
            return (long) LONGS.get(buffer, position - Long.BYTES);
        }
        long value = 0;
        for (int i = 0; i < Long.BYTES; i++) {
            value = value << 8 | nextByte();
        }
        return value;
    }

    /** A uniform value in [0, bound). */
    public int nextInt(int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("The bound must be positive: " + bound);
        }
        long mask = (1L << (Integer.SIZE - Integer.numberOfLeadingZeros(bound - 1))) - 1;
        while (true) {
            int value = (int) (nextLong() & mask);
            if (value < bound) {
                return value;
            }
        }
    }

    public byte[] nextBytes(int length) {
        byte[] bytes = new byte[length];
        fill(bytes, 0, length);
        return bytes;
    }

    public void fill(byte[] target, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (position == buffer.length) {
                refill();
            }
            int count = Math.min(length - done, buffer.length - position);
            System.arraycopy(buffer, position, target, offset + done, count);
            position += count;
            done += count;
        }
    }

    private static SecretBytes requireKey(SecretBytes key) {
        if (key.length() != Primitives.KEY_BYTES) {
            throw new IllegalArgumentException("A stream needs a key of " + Primitives.KEY_BYTES + " bytes");
        }
        return key;
    }

    private void refill() {
        Primitives.apply(cipher, ZEROS, ZEROS.length, buffer);
        position = 0;
    }
}
