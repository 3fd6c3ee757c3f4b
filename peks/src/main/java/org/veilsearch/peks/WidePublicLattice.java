package org.veilsearch.peks;

import org.veilsearch.core.SecretBytes;
import org.veilsearch.core.internal.Primitives;
import org.veilsearch.core.internal.codec.Decoder;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.random.RandomStream;
import org.veilsearch.core.internal.tags.PointFold;

/** The public polynomial h in the {@link WideRing}. Its digest keys the hash from names to points. */
final class WidePublicLattice {
    private final byte[] packed;
    private final long[] hValues;
    private final SecretBytes digest;

    WidePublicLattice(long[] h) {
        this.packed = WideRing.pack(h);
        this.hValues = WideRing.transform(h);
        this.digest = SecretBytes.copyOf(Primitives.sha256().digest(packed));
    }

    static WidePublicLattice read(Decoder in) {
        return new WidePublicLattice(WideRing.read(in));
    }

    Encoder writeTo(Encoder out) {
        return out.raw(packed);
    }

    byte[] digest() {
        return digest.expose();
    }

    /** The key of the stream from which H(name) is read. */
    SecretBytes pointKey(byte[] name) {
        return Primitives.deriveKey(digest, "point", name);
    }

    /** H(name), transformed: the low 38 bits of each five bytes of a stream, little-endian, but for those from q up. */
    long[] point(byte[] name) {
        RandomStream stream = RandomStream.keyed(pointKey(name));
        long[] values = new long[WideRing.DEGREE];
        for (int filled = 0; filled < values.length; ) {
            long value = 0;
            for (int i = 0; i < PointFold.VALUE_BYTES; i++) {
                value |= (long) stream.nextByte() << (Byte.SIZE * i);
            }
            values[filled] = value & ((1L << WideRing.BITS) - 1);
            filled += values[filled] < WideRing.Q ? 1 : 0;
        }
        return values;
    }

    /** The coefficients of r h + small, for a transformed r. */
    long[] timesHPlus(long[] r, int[] small) {
        return WideRing.productPlus(r, hValues, small);
    }
}
