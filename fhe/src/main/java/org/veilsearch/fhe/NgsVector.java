package org.veilsearch.fhe;

import static org.veilsearch.fhe.NgsRing.NARROW;

import java.util.List;
import java.util.stream.Stream;
import org.veilsearch.core.Kernel;
import org.veilsearch.core.internal.codec.Encoder;
import org.veilsearch.core.internal.codec.Format;
import org.veilsearch.core.internal.ring.NgsKeyTable;

/** An NGS vector ciphertext: seven ring elements, which hide one bit. See {@link NgsScalar#multiply}. */
public final class NgsVector {
    static final Ladder LADDER = new Ladder(1, 8, 7);

    private static final Format FORMAT = new Format("NGSV", 1, "NGS vector ciphertext");

    private final KeyId keyId;
    private final List<int[]> parts;
    private final NgsKeyTable table;

    NgsVector(KeyId keyId, List<int[]> parts) {
        this.keyId = keyId;
        this.parts = parts;
        this.table =
                new NgsKeyTable(NARROW.modulus(), List.of(LADDER.rungs()), 1, parts.iterator()::next, Kernel.active());
    }

    /** Reads what {@link #encode} wrote. */
    public static NgsVector decode(byte[] encoded) {
        return FORMAT.decodeWithChecksum(
                encoded,
                in -> new NgsVector(
                        KeyId.read(in),
                        Stream.generate(() -> NARROW.read(in))
                                .limit(LADDER.length())
                                .toList()));
    }

    /** The bytes to store or send. */
    public byte[] encode() {
        Encoder out = keyId.writeTo(FORMAT.encoder());
        parts.forEach(part -> NARROW.write(out, part));
        return out.finishWithChecksum();
    }

    KeyId keyId() {
        return keyId;
    }

    NgsKeyTable table() {
        return table;
    }
}
