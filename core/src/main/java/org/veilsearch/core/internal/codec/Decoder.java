package org.veilsearch.core.internal.codec;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;

/** Reads untrusted bytes. Every length is checked against what remains before anything is allocated. */
public final class Decoder {
    private final Format format;
    private final int version;
    private final ByteBuffer bytes;

    Decoder(Format format, int version, ByteBuffer bytes) {
        this.format = format;
        this.version = version;
        this.bytes = bytes;
    }

    /** The version in the object's header, from 1 to its format's. */
    public int version() {
        return version;
    }

    /** Reports the object as damaged unless the condition holds. */
    public void require(boolean condition, String problem) {
        if (!condition) {
            throw format.damaged(problem);
        }
    }

    public int remaining() {
        return bytes.remaining();
    }

    public int u8() {
        need(1);
        return bytes.get() & 0xff;
    }

    /** One of the known parameter sets, by its number. Any other number is from a later release. */
    public <T> T parameterSet(T[] known, ToIntFunction<T> numberOf) {
        int number = u8();
        require((number ^ u8()) == 0xff, "its parameter set is unreadable");
        for (T set : known) {
            if (numberOf.applyAsInt(set) == number) {
                return set;
            }
        }
        throw format.newer("parameter set " + number + ", which this release does not know");
    }

    /** A key or seed of 32 bytes. */
    public SecretBytes secret() {
        return SecretBytes.copyOf(raw(Primitives.KEY_BYTES));
    }

    public boolean flag() {
        int value = u8();
        require(value <= 1, "a flag is neither set nor clear");
        return value == 1;
    }

    public int i32() {
        need(Integer.BYTES);
        return bytes.getInt();
    }

    /** An integer from min to max. */
    public int i32(int min, int max) {
        int value = i32();
        require(value >= min && value <= max, "a number is out of range");
        return value;
    }

    public long i64() {
        need(Long.BYTES);
        return bytes.getLong();
    }

    public long i64(long min, long max) {
        long value = i64();
        require(value >= min && value <= max, "a number is out of range");
        return value;
    }

    /** A count of items, each of which takes at least this many of the remaining bytes. */
    public int count(int itemBytes) {
        int count = i32(0, Integer.MAX_VALUE);
        need((long) count * itemBytes);
        return count;
    }

    public byte[] raw(int length) {
        need(length);
        byte[] value = new byte[length];
        bytes.get(value);
        return value;
    }

    /** The next bytes, without a copy. */
    public ByteBuffer view(long length) {
        need(length);
        ByteBuffer view = bytes.slice(bytes.position(), (int) length);
        bytes.position(bytes.position() + (int) length);
        return view;
    }

    public byte[] bytes() {
        return raw(count(1));
    }

    public String string() {
        byte[] encoded = bytes();
        String text = new String(encoded, StandardCharsets.UTF_8);
        // The constructor is several times as fast as a strict decoder, and marks whatever it could not decode.
        if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(encoded, text.getBytes(StandardCharsets.UTF_8))) {
            throw format.damaged("a text is not UTF-8");
        }
        return text;
    }

    /** Items of at least one byte each, after their count. */
    public <T> List<T> list(Function<Decoder, T> item) {
        return list(Integer.MAX_VALUE, item);
    }

    /** Small items take many times their bytes in memory, so whatever a stranger sends needs a limit. */
    public <T> List<T> list(int most, Function<Decoder, T> item) {
        int count = count(1);
        if (count > most) {
            throw format.damaged("it lists more than " + most + " items");
        }
        List<T> items = new ArrayList<>();
        for (int left = count; left > 0; left--) {
            items.add(item.apply(this));
        }
        return Collections.unmodifiableList(items);
    }

    /** Packed values that must lie in [0, bound). */
    public int[] packed(int count, int bits, int bound) {
        byte[] source = raw(packedBytes(count, bits));
        int[] values = new int[count];
        long pending = 0;
        int outside = 0;
        for (int i = 0, at = 0, held = 0; i < count; i++, held -= bits, pending >>>= bits) {
            for (; held < bits; held += 8) {
                pending |= (source[at++] & 0xffL) << held;
            }
            values[i] = (int) (pending & ((1L << bits) - 1));
            outside |= bound - 1 - values[i];
        }
        require(outside >= 0, "a coefficient is out of range");
        return values;
    }

    /** Packed values in two's complement. */
    public int[] packedSigned(int count, int bits) {
        int[] values = packed(count, bits, 1 << bits);
        for (int i = 0; i < count; i++) {
            values[i] = values[i] << -bits >> -bits;
        }
        return values;
    }

    static int packedBytes(int count, int bits) {
        if (bits < 1 || bits > 30 || (long) count * bits % Byte.SIZE != 0) {
            throw new IllegalArgumentException("Packed values have 1 to 30 bits and fill whole bytes");
        }
        return Math.toIntExact((long) count * bits / Byte.SIZE);
    }

    private void need(long length) {
        require(length >= 0 && length <= bytes.remaining(), "it is cut short");
    }
}
