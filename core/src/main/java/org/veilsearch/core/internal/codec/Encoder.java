package org.veilsearch.core.internal.codec;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.veilsearch.core.SecretBytes;

/** Writes the fields that {@link Decoder} reads. Integers are big-endian. */
public final class Encoder {
    private byte[] bytes = new byte[128];
    private int size;

    public Encoder u8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
        return this;
    }

    /** The number and its complement, which tells a damaged number from a newer one. */
    public Encoder parameterSet(int number) {
        return u8(number).u8(~number);
    }

    public Encoder secret(SecretBytes value) {
        return raw(value.expose());
    }

    public Encoder flag(boolean value) {
        return u8(value ? 1 : 0);
    }

    public Encoder i32(int value) {
        reserve(Integer.BYTES);
        for (int shift = 24; shift >= 0; shift -= 8) {
            bytes[size++] = (byte) (value >>> shift);
        }
        return this;
    }

    public Encoder i64(long value) {
        return i32((int) (value >>> 32)).i32((int) value);
    }

    /** Bytes whose length the reader knows. */
    public Encoder raw(byte[] value) {
        reserve(value.length);
        System.arraycopy(value, 0, bytes, size, value.length);
        size += value.length;
        return this;
    }

    /** Bytes after their length. */
    public Encoder bytes(byte[] value) {
        return i32(value.length).raw(value);
    }

    public Encoder string(String value) {
        return bytes(value.getBytes(StandardCharsets.UTF_8));
    }

    /** Items after their count. */
    public <T> Encoder list(Collection<T> items, BiConsumer<Encoder, T> item) {
        i32(items.size());
        items.forEach(each -> item.accept(this, each));
        return this;
    }

    /** The low bits of each value, lowest first. Together they must fill whole bytes. */
    public Encoder packed(int[] values, int bits) {
        reserve(Decoder.packedBytes(values.length, bits));
        byte[] target = bytes;
        int at = size;
        long pending = 0;
        int held = 0;
        for (int value : values) {
            pending |= (value & ((1L << bits) - 1)) << held;
            for (held += bits; held >= 8; held -= 8, pending >>>= 8) {
                target[at++] = (byte) pending;
            }
        }
        size = at;
        return this;
    }

    public int size() {
        return size;
    }

    public byte[] finish() {
        return Arrays.copyOf(bytes, size);
    }

    /** Ends with a CRC-32C, which finds accidents and not attacks. */
    public byte[] finishWithChecksum() {
        return i32(Format.checksum(bytes, size)).finish();
    }

    /** As {@link #finishWithChecksum}, for an object that holds a secret. */
    public SecretBytes finishSecret() {
        return SecretBytes.copyOf(finishWithChecksum());
    }

    private void reserve(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size + size / 2 + 64));
        }
    }
}
